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

} // namespace

Table profileTable(const Measured& measured, Point from, Point to) {
    const TableScale scale(measured);
    const std::vector<float> values = profileAlong(measured.picture, measured.view, from, to);
    const double length = std::hypot((to.x - from.x) * scale.perPixel(), (to.y - from.y) * scale.perRow());
    Column::Numbers distances, xs, ys;
    for (std::size_t step = 0; step < values.size(); ++step) {
        const double share =
            static_cast<double>(step) / std::max(1.0, static_cast<double>(values.size()) - 1);
        const auto [x, y] = scale.placeOf({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)});
        distances.push_back(share * length);
        xs.push_back(x);
        ys.push_back(y);
    }
    Column quantity = quantityOf(measured.view);
    quantity.cells = Column::Numbers(values.begin(), values.end());
    return {
        {"distance", scale.unit(), distances}, {"x", scale.unit(), xs}, {"y", scale.unit(), ys}, quantity};
}

Table statisticsTable(const Measured& measured, Region region) {
    const auto& [picture, view, recipe, size] = measured;
    const TableScale scale(measured);
    region = region.intersected(picture.region());
    const Statistics found =
        view == View::Phase ? circularStatisticsOf(picture, region) : statisticsOf(picture, region);
    const double pixels = static_cast<double>(found.pixels),
                 area = pixels * scale.perPixel() * scale.perRow();
    const auto [x, y] = scale.placeOf({1.0 * region.x, 1.0 * region.y});
    Table table{{"quantity", "", Column::Texts{quantityOf(view).heading()}}};
    const auto addColumn = [&](const char* name, const std::string& unit, double value) {
        table.add({name, unit, Column::Numbers{value}});
    };
    addColumn("x", scale.unit(), x);
    addColumn("y", scale.unit(), y);
    table.add({"z", "um", Column::Numbers{dependsOnDepth(view) ? recipe.z * 1e6 : NAN},
               Column::Notation::Optional});
    addColumn("width", scale.unit(), region.width * scale.perPixel());
    addColumn("height", scale.unit(), region.height * scale.perRow());
    addColumn("area", scale.unit() + "2", area);
    addColumn("pixels", "", pixels);
    addColumn("mean", "", found.mean);
    addColumn("deviation", "", found.deviation);
    addColumn("minimum", "", found.minimum);
    addColumn("median", "", found.median);
    addColumn("maximum", "", found.maximum);
    // An in-line hologram records no phase, so the phase of its reconstruction is no measurement.
    if (!isUnwrapped(view) || recipe.kind().isInline)
        return table;
    const double units = unitsPerRadian(recipe, view);
    const RegionBackground background =
        backgroundUnder(picture, region, units).value_or(RegionBackground{NAN, NAN});
    addColumn("background", "", background.mean);
    addColumn("background_deviation", "", background.deviation);
    if (recipe.optics.known() && !recipe.material.reflects)
        addColumn("dry_mass", "pg",
                  area * (found.mean - background.mean) / units * unitsPerRadian(recipe, View::DryMass));
    return table;
}

} // namespace hololoupe
