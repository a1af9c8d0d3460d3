#pragma once

#include "app/gui/canvas/tool.h"
#include "app/gui/features/cleaning/feature.h"

namespace hololoupe {

/// A clean's outline, or else the edge of all that it covers, on the canvas.
QPainterPath outlineOf(const Clean& clean, const Mapping& mapping);

/// A clean under the mouse.
struct Grip {
    std::size_t index;
    bool atRim;
};
/// Where cleans overlap, a selected one is taken.
std::optional<Grip> gripAt(const CleaningContext& context, const Pointer& pointer);

enum class Level { InPlane, Deeper, Nearer };

/// A clean lies in the plane while its object would still fit into it there.
Level levelOf(const Clean& clean, const Recipe& recipe);

/// Outlines and numbers the cleans: solid in the plane shown, else dashed with an arrow towards theirs.
class CleanMarkers final : public Overlay {
    Q_OBJECT

public:
    CleanMarkers(const CleaningContext& context, QObject* parent);

    void paint(QPainter& painter, const Backdrop& backdrop) const override;

private:
    const CleaningContext& context_;
};

} // namespace hololoupe
