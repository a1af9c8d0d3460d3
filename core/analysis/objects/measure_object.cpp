#include "core/analysis/objects/measure_object.h"

#include "core/base/blobs.h"
#include "core/recipe/scale.h"

#include <numbers>
#include <numeric>

namespace hololoupe {
namespace {

constexpr int largestThumbnail = 256;
/// In pixels. The steps of a grid would make a perimeter longer than it is.
constexpr double perimeterTolerance = 0.6;

/// An object that absorbs is shown by its modulus, and a clear one as in phase contrast: darker where it is
/// denser.
Raster<float> darknessOf(const OutlinedObject& object) {
    const Raster<float> losses =
        mapped([](std::complex<float> value) { return 1 - std::abs(1.0f + value); }, object.wave);
    const Raster<float> delays =
        !object.phase.values.empty()
            ? object.phase
            : mapped([](std::complex<float> value) { return std::arg(1.0f + value); }, object.wave);
    const Mask inside = coverOf(object.outline, object.wave.region);
    const float loss = quantileIn(losses, inside, 0.5);
    const float delay = quantileIn(mapped([](float value) { return std::abs(value); }, delays), inside, 0.5);
    const Raster<float>& shown = loss > 0.15f || delay < 2 * std::abs(loss) ? losses : delays;
    const float deepest =
        std::max(quantileIn(mapped([](float value) { return std::abs(value); }, shown), inside, 0.99), 1e-3f);
    return mapped([=](float value) { return value / deepest; }, shown);
}

void addThumbnail(MeasuredObject& measured, const OutlinedObject& object) {
    constexpr float backgroundGrey = 215;
    const Region box = boundsOf(object.outline).grown(6).united(object.wave.region);
    const int step = measured.thumbnailStep =
        (std::max(box.width, box.height) + largestThumbnail - 1) / largestThumbnail;
    const Raster<float> sharp = darknessOf(object), darkness = step > 1 ? blurred(sharp, 0.4 * step) : sharp;
    measured.thumbnail =
        Raster<std::uint8_t>({box.x / step, box.y / step, box.width / step + 1, box.height / step + 1});
    forEachPixel(measured.thumbnail.region, [&](int x, int y) {
        measured.thumbnail.at(x, y) = static_cast<std::uint8_t>(
            std::clamp(backgroundGrey * (1 - 0.95f * darkness.atOrZero(x * step, y * step)), 0.0f, 255.0f));
    });
}

double transmissionOf(const OutlinedObject& object) {
    // The rim is a blend of the object and the light around it.
    const Raster<float> depths = depthsIn(coverOf(object.outline, object.wave.region));
    const float rim = depths.values.empty() ? 0 : std::min(1.5f, std::ranges::max(depths.values) / 2);
    double sum = 0, count = 0;
    for (std::size_t index = 0; index < depths.values.size(); ++index) {
        sum += depths.values[index] > rim ? std::norm(1.0f + object.wave.values[index]) : 0;
        count += depths.values[index] > rim;
    }
    return sum / count;
}

} // namespace

MeasuredObject measureObject(const OutlinedObject& object, const Recipe& recipe, Size size) {
    const PlaneScale scale(recipe, size, object.z);
    const auto inMetres = [&](Outline outline) {
        std::ranges::transform(outline, outline.begin(), [&](Point corner) { return scale.placeOf(corner); });
        return outline;
    };
    const Outline shape = inMetres(object.outline);
    const Calipers calipers = calipersOf(shape);
    const Region bounds = boundsOf(object.outline);
    const double phases = std::accumulate(object.phase.values.begin(), object.phase.values.end(), 0.0);
    const double tolerance = std::min(perimeterTolerance, 0.02 * std::sqrt(areaOf(object.outline)));
    MeasuredObject measured{.outline = simplified(object.outline, 0.1),
                            .x = centreOf(shape).x,
                            .y = centreOf(shape).y,
                            .z = object.z,
                            .area = areaOf(shape),
                            .length = calipers.length,
                            .width = calipers.width,
                            .perimeter = perimeterOf(inMetres(simplified(object.outline, tolerance))),
                            .orientation = -calipers.angle,
                            .transmission = transmissionOf(object),
                            .strength = object.strength,
                            .touchesEdge = bounds.intersected(regionOf(recipe, size).grown(-1)) != bounds,
                            .opticalVolume = phases * scale.pitch() * scale.pitchY() *
                                             recipe.optics.wavelength / (2 * std::numbers::pi),
                            .pitch = scale.pitch()};
    addThumbnail(measured, object);
    return measured;
}

Table tableOf(std::span<const MeasuredObject> objects, const Recipe& recipe) {
    using Object = MeasuredObject;
    Table table{columnOf("frame", "", objects, &Object::frame, Column::Notation::Exact)};
    table.add(columnOf("object", "", objects, &Object::number, Column::Notation::Exact));
    const auto add = [&](const char* name, const char* unit, double factor, auto value) {
        table.add(columnOf(
            name, unit, objects, [&](const Object& object) { return factor * std::invoke(value, object); },
            Column::Notation::Optional));
    };
    add("x", "um", 1e6, &Object::x);
    add("y", "um", 1e6, &Object::y);
    add("z", "um", 1e6, &Object::z);
    add("area", "um2", 1e12, &Object::area);
    add("diameter", "um", 1e6,
        [](const Object& object) { return 2 * std::sqrt(object.area / std::numbers::pi); });
    add("length", "um", 1e6, &Object::length);
    add("width", "um", 1e6, &Object::width);
    add("perimeter", "um", 1e6, &Object::perimeter);
    add("circularity", "", 1, [](const Object& object) {
        return std::min(4 * std::numbers::pi * object.area / std::pow(object.perimeter, 2), 1.0);
    });
    add("orientation", "deg", 180 / std::numbers::pi, &Object::orientation);
    add("transmission", "", 1, &Object::transmission);
    add("strength", "", 1, &Object::strength);
    table.add(columnOf("touches_edge", "", objects, &Object::touchesEdge, Column::Notation::Exact));
    if (!recipe.kind().isInline) {
        add("optical_volume", "um3", 1e18, &Object::opticalVolume);
        add("dry_mass", "pg", 1e18 / recipe.material.increment, &Object::opticalVolume);
    }
    return table;
}

double volumeOf(const Recipe& recipe, Size size, DepthRange range) {
    // A point source lights a pyramid, whose volume Simpson's rule gives exactly.
    const auto areaAt = [&](double z) {
        const PlaneScale scale(recipe, size, z);
        return static_cast<double>(regionOf(recipe, size).size().area()) * scale.pitch() * scale.pitchY();
    };
    return (range.to - range.from) *
           (areaAt(range.from) + 4 * areaAt((range.from + range.to) / 2) + areaAt(range.to)) / 6;
}

} // namespace hololoupe
