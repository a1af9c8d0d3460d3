#pragma once

#include "app/gui/features/film/feature.h"

#include <QMenu>

namespace hololoupe {

/// The player's commands, which the timeline shows as buttons too.
class FilmMenu : public QMenu {
    Q_OBJECT

public:
    FilmMenu(const FilmContext& context, QWidget* window);

    QList<QAction*> transportActions() const { return {previous_, play_, next_}; }
    QList<QAction*> modeActions() const { return {loop_, watch_}; }

private:
    void showState();

    const FilmContext& context_;
    QAction *play_, *previous_, *next_, *loop_, *watch_;
};

} // namespace hololoupe
