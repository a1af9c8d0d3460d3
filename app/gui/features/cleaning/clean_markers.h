#pragma once

#include "app/gui/canvas/overlay.h"
#include "app/gui/features/cleaning/feature.h"

namespace hololoupe {

/// The edge of all that a clean covers, on the canvas.
QPainterPath outlineOf(const Clean& clean, const Mapping& mapping);

enum class Level { InPlane, Deeper, Nearer };

/// A clean lies in the plane while its object would still fit into it there.
Level levelOf(const Clean& clean, const Recipe& recipe);

/// Outlines the cleans: solid in the plane shown, else dashed with an arrow towards theirs.
class CleanMarkers final : public Overlay {
    Q_OBJECT

public:
    CleanMarkers(const CleaningContext& context, QObject* parent);

    void paint(QPainter& painter, const Backdrop& backdrop) const override;

private:
    const CleaningContext& context_;
};

} // namespace hololoupe
