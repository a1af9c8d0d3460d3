#include "core/io/measurements.h"

#include "core/analysis/measure.h"
#include "core/analysis/measure_background.h"
#include "core/model/scale.h"

namespace hololoupe {
namespace {

/// Micrometres, or else pixels.
class TableScale {
public:
    explicit TableScale(const Measured& measured)
        : scale_(scaleOf(measured.recipe, measured.view, measured.size)) {}

    bool isPhysical() const { return scale_.pitch() > 0; }
    std::string column(const std::string& name) const { return name + (isPhysical() ? "_um" : "_px"); }
    double perPixel() const { return isPhysical() ? scale_.pitch() * 1e6 : 1; }
    double perRow() const { return isPhysical() ? scale_.pitchY() * 1e6 : 1; }
    Point placeOf(Point pixel) const {
        const Point origin = scale_.placeOf({});
        return {origin.x * 1e6 + pixel.x * perPixel(), origin.y * 1e6 + pixel.y * perRow()};
    }

private:
    PlaneScale scale_;
};

std::string quantityOf(View view) {
    QString name = view == View::DepthMap ? "depth" : QString::fromStdString(nameOf(view));
    if (const QString unit = unitOf(view); !unit.isEmpty())
        name += "_" + unit;
    return name.replace('-', '_').replace("/", "_per_").replace("µ", "u").replace("²", "2").toStdString();
}

} // namespace

Table profileTable(const Measured& measured, Point from, Point to) {
    const TableScale scale(measured);
    const std::vector<float> values = profileAlong(measured.picture, measured.view, from, to);
    Table table{{scale.column("distance"), scale.column("x"), scale.column("y"), quantityOf(measured.view)}};
    for (std::size_t step = 0; step < values.size(); ++step) {
        const double share =
            static_cast<double>(step) / std::max(1.0, static_cast<double>(values.size()) - 1);
        const auto [x, y] = scale.placeOf({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)});
        table.rows.push_back(
            {share * std::hypot((to.x - from.x) * scale.perPixel(), (to.y - from.y) * scale.perRow()), x, y,
             values[step]});
    }
    return table;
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
    Table table{
        {"quantity", scale.column("x"), scale.column("y"), "z_um", scale.column("width"),
         scale.column("height"), scale.column("area") + "2", "pixels", "mean", "deviation", "minimum",
         "median", "maximum"},
        {{quantityOf(view), x, y, dependsOnDepth(view) ? Table::Cell(recipe.z * 1e6) : Table::Cell(""),
          region.width * scale.perPixel(), region.height * scale.perRow(), area, pixels, found.mean,
          found.deviation, found.minimum, found.median, found.maximum}}};
    // An in-line hologram records no phase, so the phase of its reconstruction is no measurement.
    if (!isUnwrapped(view) || isInline(recipe.mode))
        return table;
    const double units = unitsPerRadian(recipe, view);
    const RegionBackground background =
        backgroundUnder(picture, region, units).value_or(RegionBackground{NAN, NAN});
    const auto addColumn = [&](const char* name, double value) {
        table.columns.emplace_back(name);
        table.rows.front().emplace_back(value);
    };
    addColumn("background", background.mean);
    addColumn("background_deviation", background.deviation);
    if (recipe.optics.known() && !recipe.material.reflects)
        addColumn("dry_mass_pg",
                  area * (found.mean - background.mean) / units * unitsPerRadian(recipe, View::DryMass));
    return table;
}

} // namespace hololoupe
