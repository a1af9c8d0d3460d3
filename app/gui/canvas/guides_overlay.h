#pragma once

#include "app/gui/canvas/context.h"
#include "app/gui/canvas/overlay.h"
#include "core/jobs/measure.h"

namespace hololoupe {

/// The caption, the bars, and the regions that the phase is flattened to.
class GuidesOverlay final : public Overlay {
    Q_OBJECT

public:
    GuidesOverlay(const CanvasContext& context, QObject* parent);

    void paint(QPainter& painter, const Backdrop& backdrop) const override;

private:
    void paintBackgroundRegions(QPainter& painter, const Mapping& mapping) const;

    const CanvasContext& context_;
};

} // namespace hololoupe
