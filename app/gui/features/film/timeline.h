#pragma once

#include "app/gui/features/film/feature.h"
#include "app/gui/widgets/value_edit.h"

class QLabel;
class QSlider;
class QToolButton;

namespace hololoupe {

/// The slider through a film's frames. It shows only for a film.
class Timeline : public QWidget {
    Q_OBJECT

public:
    Timeline(const FilmContext& context, const QList<QAction*>& transport, const QList<QAction*>& modes);

private:
    ValueEdit* createField(const QString& name, const QString& tip, ValueEdit::Apply apply);
    ValueEdit* createFrameField(const QString& name, const QString& tip, std::function<void(int)> apply);
    void showState();

    const FilmContext& context_;
    QSlider* slider_;
    ValueEdit *frame_, *first_, *last_, *rate_;
    QLabel* time_;
};

} // namespace hololoupe
