#include "core/analysis/measurements.h"

#include "core/analysis/measure.h"
#include "core/analysis/measure_background.h"
#include "core/base/text.h"
#include "core/recipe/scale.h"

namespace hololoupe {
namespace {

/// Micrometres, or else pixels.
class TableScale {
public:
    explicit TableScale(const Measured& measured)
        : scale_(scaleOf(measured.recipe, measured.view, measured.size)) {}

    bool isPhysical() const { return scale_.pitch() > 0; }
    std::string unit() const { return isPhysical() ? "um" : "px"; }
    double perPixel() const { return isPhysical() ? scale_.pitch() * 1e6 : 1; }
    double perRow() const { return isPhysical() ? scale_.pitchY() * 1e6 : 1; }
    Point placeOf(Point pixel) const {
        const Point origin = scale_.placeOf({});
        return {origin.x * 1e6 + pixel.x * perPixel(), origin.y * 1e6 + pixel.y * perRow()};
    }

private:
    PlaneScale scale_;
};

Column quantityOf(View view) {
    return {view == View::DepthMap ? "depth" : replacing(nameOf(view), "-", "_"),
            replacing(replacing(withPlainMicro(unitOf(view)), "/", "_per_"), "²", "2")};
}

struct Profile {
    Column::Numbers distances, xs, ys;
    std::vector<float> values;
};

Profile profileOf(const Measured& measured, const std::vector<Point>& path) {
    const TableScale scale(measured);
    Profile profile;
    for (std::size_t side = 0; side + 1 < path.size(); ++side) {
        const Point from = path[side], to = path[side + 1];
        const std::vector<float> values = profileAlong(measured.picture, measured.view, from, to);
        const double start = side == 0 ? 0 : profile.distances.back(),
                     length =
                         std::hypot((to.x - from.x) * scale.perPixel(), (to.y - from.y) * scale.perRow());
        for (std::size_t step = side == 0 ? 0 : 1; step < values.size(); ++step) {
            const double share =
                static_cast<double>(step) / std::max(1.0, static_cast<double>(values.size()) - 1);
            const Point pixel{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
            const auto [x, y] = scale.placeOf(pixel);
            profile.distances.push_back(start + share * length);
            profile.xs.push_back(x);
            profile.ys.push_back(y);
            // A crop may have cut the line.
            const bool isShown =
                distanceToArea(Roi::around(measured.picture.region()).outline(), pixel) < 1e-9;
            profile.values.push_back(isShown ? values[step] : NAN);
        }
    }
    return profile;
}

void addNumber(Table& table, const char* name, const std::string& unit, double value) {
    table.add({name, unit, Column::Numbers{value}, Column::Notation::Optional});
}

/// An in-line hologram records no phase, so the phase of its reconstruction is no measurement.
void addDryMass(Table& table, const Measured& measured, const Mask& pixels) {
    const auto& [picture, view, recipe, size] = measured;
    if (!isUnwrapped(view) || recipe.kind().isInline)
        return;
    const double units = unitsPerRadian(recipe, view), area = table["area"].numbers().front(),
                 mean = table["mean"].numbers().front();
    const RegionBackground background =
        backgroundUnder(picture, pixels, units).value_or(RegionBackground{NAN, NAN});
    addNumber(table, "background", "", background.mean);
    addNumber(table, "background_deviation", "", background.deviation);
    if (recipe.optics.known() && !recipe.material.reflects)
        addNumber(table, "dry_mass", "pg",
                  area * (mean - background.mean) / units * unitsPerRadian(recipe, View::DryMass));
}

} // namespace

Table profileTable(const Measured& measured, const std::vector<Point>& path) {
    const TableScale scale(measured);
    const auto [distances, xs, ys, values] = profileOf(measured, path);
    Column quantity = quantityOf(measured.view);
    quantity.cells = Column::Numbers(values.begin(), values.end());
    return {
        {"distance", scale.unit(), distances}, {"x", scale.unit(), xs}, {"y", scale.unit(), ys}, quantity};
}

Table statisticsTable(const Measured& measured, const Roi& region) {
    const auto& [picture, view, recipe, size] = measured;
    const TableScale scale(measured);
    const Region box = region.bounds().intersected(picture.region());
    const Mask pixels = region.isLine() ? Mask() : region.pixels(picture.region());
    Profile profile = region.isLine() ? profileOf(measured, region.points) : Profile();
    std::erase_if(profile.values, [](float value) { return !std::isfinite(value); });
    const Statistics found = statisticsOf(region.isLine() ? profile.values : valuesIn(picture, pixels), view);
    const auto count = static_cast<double>(found.pixels);
    const auto [x, y] = scale.placeOf({1.0 * box.x, 1.0 * box.y});
    Table table{{"quantity", "", Column::Texts{quantityOf(view).heading()}}};
    addNumber(table, "x", scale.unit(), x);
    addNumber(table, "y", scale.unit(), y);
    const bool hasDepth = dependsOnDepth(view) && (recipe.optics.known() || recipe.z == 0);
    addNumber(table, "z", "um", hasDepth ? recipe.z * 1e6 : NAN);
    addNumber(table, "width", scale.unit(), box.width * scale.perPixel());
    addNumber(table, "height", scale.unit(), box.height * scale.perRow());
    addNumber(table, "area", scale.unit() + "2",
              region.isLine() ? NAN : count * scale.perPixel() * scale.perRow());
    addNumber(table, "pixels", "", count);
    addNumber(table, "mean", "", found.mean);
    addNumber(table, "deviation", "", found.deviation);
    addNumber(table, "minimum", "", found.minimum);
    addNumber(table, "median", "", found.median);
    addNumber(table, "maximum", "", found.maximum);
    addDryMass(table, measured, pixels);
    if (region.isLine())
        addNumber(table, "length", scale.unit(), profile.distances.back());
    return table;
}

} // namespace hololoupe
