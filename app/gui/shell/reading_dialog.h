#pragma once

#include "app/gui/state/tasks.h"
#include "core/formats/parts.h"
#include "core/recipe/settings/setting.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace hololoupe {

/// Asks which array and which part of a stack is meant, or how bare pixels are laid out. It shows the first
/// frame of whatever is chosen.
class ReadingDialog : public QDialog {
    Q_OBJECT

public:
    /// The recipe names the files, and holds the choices so far.
    ReadingDialog(Recipe recipe, const FileParts& parts, bool isRaw, Tasks& tasks, QWidget* parent);
    ~ReadingDialog() override;

    std::vector<GivenSetting> settings() const;

private:
    /// What opening the files in the chosen way came to.
    struct Trial {
        QImage picture;
        QString text;
        std::optional<std::vector<Axis>> axes;
        bool isReadable = false;
    };

    static Trial tryOut(const Recipe& recipe);
    void addLayoutFields();
    void addArrayFields(const std::vector<ArraySummary>& arrays);
    void showAxes(const std::vector<Axis>& axes);
    Reading reading() const;
    void startTrial();
    void showTrial(const Trial& trial);

    Recipe recipe_;
    std::optional<Reading> tried_;
    Tasks& tasks_;
    QFormLayout* form_;
    QLabel *preview_, *status_;
    QPushButton* open_ = nullptr;
    QComboBox *array_ = nullptr, *background_ = nullptr, *dark_ = nullptr, *type_ = nullptr;
    QSpinBox *width_ = nullptr, *height_ = nullptr, *header_ = nullptr;
    QCheckBox* bigEndian_ = nullptr;
    std::vector<std::pair<Axis, QSpinBox*>> places_; ///< The least value of each stands for all of its axis.
};

} // namespace hololoupe
