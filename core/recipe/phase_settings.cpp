#include "core/recipe/phase_settings.h"

namespace hololoupe {

std::optional<std::string> doubtAboutRegions(const Flattening& flattening, Size size) {
    if (!flattening.order || flattening.regions.empty())
        return std::nullopt;
    int left = size.width, top = size.height, right = 0, bottom = 0;
    for (const Region& drawn : flattening.regions) {
        if (const Region region = drawn.intersected(Region::whole(size)); !region.empty()) {
            left = std::min(left, region.x);
            top = std::min(top, region.y);
            right = std::max(right, region.x + region.width);
            bottom = std::max(bottom, region.y + region.height);
        }
    }
    if (right <= left)
        return "The background regions lie outside the image, so the background is found instead.";
    const int percent = *flattening.order == 0 ? 0 : *flattening.order == 1 ? 20 : 40;
    if (100 * (right - left) >= percent * size.width && 100 * (bottom - top) >= percent * size.height)
        return std::nullopt;
    return fmt::format("Add more background regions: until they span {}% of the width and the height, the "
                       "background is found instead.",
                       percent);
}

} // namespace hololoupe
