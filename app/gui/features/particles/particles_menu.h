#pragma once

#include "app/gui/features/particles/feature.h"

#include <QMenu>

namespace hololoupe {

/// Locating, and what can be done with the result.
class ParticlesMenu : public QMenu {
    Q_OBJECT

public:
    ParticlesMenu(const ParticlesContext& context, QWidget* window);

    QList<QAction*> mainActions() const { return {locateFrame_, locateFilm_, export_}; }

signals:
    void producedResults();

private:
    void locate(int firstFrame, int lastFrame);
    void turnIntoCleans(bool selectedOne);
    void importSettings();
    void importTable();
    bool mayGoOn(const QString& loss);
    void showState();

    const ParticlesContext& context_;
    QAction *locateFrame_, *locateFilm_, *export_;
    QList<QAction*> forSelection_, forDetections_, forTracks_, imports_;
};

} // namespace hololoupe
