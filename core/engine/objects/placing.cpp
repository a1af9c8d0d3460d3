#include "core/engine/objects/placing.h"

#include "core/base/blobs.h"
#include "core/engine/objects/pyramid.h"

#include <algorithm>

namespace hololoupe {

OutlinedObject objectOf(const Body& body, Region searched, const Recipe& recipe, const SphereMap& map) {
    // The wave is kept whole for one of its own pixels beyond the outline, and fades out over two more.
    const auto pixel = static_cast<float>(pixelsOf(body.level));
    const Region box = boundsOf(body.outline).grown(3 << body.level);
    const Region coarse = boundsOf(scaledBy(body.outline, 1 / pixel)).grown(7);
    OutlinedObject object{
        body.outline,
        recipe.optics.trueDepth(body.z),
        mapped([&](std::complex<float> value,
                   float away) { return value * std::clamp(1.5f - away / (2 * pixel), 0.0f, 1.0f); },
               refined(body.wave.over(coarse), body.level).over(box),
               distancesTo(coverOf(body.outline, box))),
        {},
        body.contrast / (body.clutter + 1e-9)};
    object.wave.region.x += searched.x;
    object.wave.region.y += searched.y;
    for (Point& corner : object.outline)
        corner = {corner.x + searched.x, corner.y + searched.y};
    if (!recipe.kind().isInline)
        object.phase = mapped([](std::complex<float> value) { return std::arg(1.0f + value); }, object.wave);
    return inPicture(std::move(object), map);
}

OutlinedObject inPicture(OutlinedObject object, const SphereMap& map) {
    if (!map.bends())
        return object;
    for (Point& corner : object.outline)
        corner = map.toPicture(corner);
    const WavePatch bent = std::move(object.wave);
    const int margin = std::max(boundsOf({map.toWave(centreOf(object.outline))}).x - bent.region.x, 0);
    object.wave = WavePatch(
        boundsOf(object.outline).grown(std::min(margin, 16)).intersected(Region::whole(map.size())));
    forEachPixel(object.wave.region, [&](int x, int y) {
        const Point place = map.toWave(Point{1.0 * x, 1.0 * y});
        const int left = static_cast<int>(std::floor(place.x)), top = static_cast<int>(std::floor(place.y));
        const auto along = [&, share = static_cast<float>(place.x - left)](int row) {
            return bent.atOrZero(left, row) * (1 - share) + bent.atOrZero(left + 1, row) * share;
        };
        const auto down = static_cast<float>(place.y - top);
        object.wave.at(x, y) = along(top) * (1 - down) + along(top + 1) * down;
    });
    return object;
}

Raster<float> allInFocus(std::span<const OutlinedObject> objects, Region region) {
    Raster<float> picture(region);
    std::ranges::fill(picture.values, 1.0f);
    for (const OutlinedObject& object : objects)
        forEachPixel(object.wave.region.intersected(region), [&](int x, int y) {
            picture.at(x, y) *= std::sqrt(std::norm(1.0f + object.wave.at(x, y)));
        });
    return picture;
}

Raster<float> depthMapOf(std::span<const OutlinedObject> objects, Region region) {
    Raster<float> depths(region), strongest(region);
    std::ranges::fill(depths.values, NAN);
    for (const OutlinedObject& object : objects) {
        forEachPixel(object.wave.region.intersected(region), [&](int x, int y) {
            if (const float power = std::norm(object.wave.at(x, y)); power > strongest.at(x, y)) {
                strongest.at(x, y) = power;
                depths.at(x, y) = static_cast<float>(object.z * 1e6);
            }
        });
    }
    return depths;
}

} // namespace hololoupe
