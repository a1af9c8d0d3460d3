#pragma once

#include "app/gui/canvas/overlay.h"
#include "app/gui/features/regions/feature.h"

namespace hololoupe {

/// Outlines and names the regions. The selected ones have handles, and tell their size.
class RegionsOverlay final : public Overlay {
    Q_OBJECT
public:
    RegionsOverlay(const RegionsContext& context, QObject* parent);

    void paint(QPainter& painter, const Backdrop& backdrop) const override;

private:
    const RegionsContext& context_;
};

/// In widths of a pixel.
double lengthOfLine(const Roi& line, const Optics& optics);

} // namespace hololoupe
