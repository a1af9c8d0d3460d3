#pragma once

#include "app/gui/features/recording/feature.h"

#include <QComboBox>

namespace hololoupe {

/// Chooses the background: a file, a folder, or an average of the film itself.
class BackgroundField : public QComboBox {
    Q_OBJECT

public:
    explicit BackgroundField(const RecordingContext& context);

private:
    enum class Entry { None, Mean, Median, Moving, ChosenFile, AskForFile, AskForFolder };

    void choose(Entry entry);
    void showRecipe();

    const RecordingContext& context_;
    std::optional<std::pair<Background, bool>> shown_; ///< With whether the input is a film.
};

} // namespace hololoupe
