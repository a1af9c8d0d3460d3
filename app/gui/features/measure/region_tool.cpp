#include "app/gui/features/measure/region_tool.h"

#include <QToolBar>

namespace hololoupe {

Tool::Description RegionTool::describe() const {
    return {"region", tr("Region"), "R",
            tr("Drag a rectangle for its statistics, or to crop to it. Esc clears it.")};
}

void RegionTool::addOptions(QToolBar& bar) {
    bar.addActions(buttons_);
}

bool RegionTool::press(const Pointer& pointer) {
    anchor_ = pointer.snapped();
    carried_.reset();
    if (const std::optional<Region> region = context_.viewState.marks().region) {
        const std::array<double, 2> xs{region->x - 0.5, region->x + region->width - 0.5};
        const std::array<double, 2> ys{region->y - 0.5, region->y + region->height - 0.5};
        for (int corner = 0; corner < 4; ++corner) {
            if (pointer.isNear(Point{xs[corner % 2], ys[corner / 2]})) {
                anchor_ = clampTo(*region, {xs[1 - corner % 2], ys[1 - corner / 2]});
                return true;
            }
        }
        if (region->contains(qRound(anchor_.x), qRound(anchor_.y))) {
            carried_ = region;
            return true;
        }
    }

    return true;
}

void RegionTool::drag(const Pointer& pointer) {
    const Region room = context_.renderer.pictureRegion();
    Region region = carried_.value_or(regionBetween(anchor_, pointer.snapped()));
    if (carried_) {
        region.x = std::max(room.x, std::min(region.x + qRound(pointer.pixel.x() - anchor_.x),
                                             room.x + room.width - region.width));
        region.y = std::max(room.y, std::min(region.y + qRound(pointer.pixel.y() - anchor_.y),
                                             room.y + room.height - region.height));
    }
    region = region.intersected(room);
    if (region.size().area() > 1)
        context_.viewState.mark(&Marks::region, region);
}

} // namespace hololoupe
