#pragma once

#include "app/gui/features/particles/feature.h"

#include <QMenu>

namespace hololoupe {

/// True when no detections would be lost, or the user lets them go.
bool mayDiscardParticles(const Particles& particles, QWidget* window);

/// Locating, and what can be done with the result.
class ParticlesMenu : public QMenu {
    Q_OBJECT

public:
    ParticlesMenu(const ParticlesContext& context, QWidget* window);

    QList<QAction*> mainActions() const { return {locateFrame_, locateFilm_, export_}; }

signals:
    void producedResults();

private:
    enum class Output { Detections, HoloTracker, Summary, Displacements };

    void locate(int firstFrame, int lastFrame);
    void turnIntoCleans(bool selectedOne);
    void importSettings();
    void importTable();
    void exportTable(Output output, const QString& ending);
    void showState();

    const ParticlesContext& context_;
    QAction *locateFrame_, *locateFilm_, *export_;
    QList<QAction*> forSelection_, forDetections_, forTracks_, imports_;
};

} // namespace hololoupe
