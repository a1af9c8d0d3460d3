#pragma once

#include "app/gui/canvas/overlay.h"
#include "app/gui/features/particles/feature.h"

namespace hololoupe {

/// Rings the frame's detections, the brighter the nearer to the plane shown, and draws their trails.
class ParticlesOverlay final : public Overlay {
    Q_OBJECT

public:
    ParticlesOverlay(const ParticlesContext& context, QObject* parent);

    void paint(QPainter& painter, const Backdrop& backdrop) const override;

private:
    const ParticlesContext& context_;
};

} // namespace hololoupe
