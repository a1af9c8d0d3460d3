#pragma once

#include "app/gui/canvas/context.h"
#include "app/gui/canvas/overlay.h"
#include "core/jobs/measure.h"

namespace hololoupe {

/// The caption, the bars, and the line and region that are being measured.
class GuidesOverlay final : public Overlay {
    Q_OBJECT

public:
    GuidesOverlay(const CanvasContext& context, QObject* parent);

    void paint(QPainter& painter, const Backdrop& backdrop) const override;

private:
    static void paintLine(QPainter& painter, const Mapping& mapping, const Line& line,
                          const PlaneScale& scale);
    static void paintRegion(QPainter& painter, const Mapping& mapping, Region region,
                            const PlaneScale& scale);
    static QString describe(double pixels, double pitch);
    void paintBackgroundRegions(QPainter& painter, const Mapping& mapping) const;

    const CanvasContext& context_;
};

} // namespace hololoupe
