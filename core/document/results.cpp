#include "core/document/results.h"

#include "core/recipe/settings/setting.h"

#include <numeric>

namespace hololoupe {
namespace {

/// Data may have moved since, so a file counts by its name.
Recipe basisOf(Recipe recipe) {
    recipe.optics.usesStandIns = false;
    recipe.z = recipe.frameRate = 0;
    recipe.depthRange.reset();
    recipe.planes.reset();
    recipe.slicePoint.reset();
    recipe.crop.reset();
    recipe.background.file = recipe.background.file.filename();
    recipe.dark = recipe.dark.filename();
    showEverything(recipe);
    std::erase_if(recipe.cleans, [](const Clean& clean) { return !clean.enabled; });
    return recipe;
}

} // namespace

std::vector<int> ObjectSet::passing() const {
    std::vector<int> rows(objects.size());
    std::iota(rows.begin(), rows.end(), 0);
    for (const ColumnFilter& filter : filters)
        if (const Column* column = table.find(filter.column); column && column->holdsNumbers())
            std::erase_if(rows, [&](int row) {
                return !(column->numbers()[row] >= filter.least.value_or(-HUGE_VAL) &&
                         column->numbers()[row] <= filter.most.value_or(HUGE_VAL));
            });
    return rows;
}

Standing standingOf(const Recipe& madeWith, const Recipe& now) {
    const Recipe before = basisOf(madeWith), after = basisOf(now);
    if (before.optics != after.optics || before.propagator != after.propagator ||
        before.reading != after.reading)
        return Standing::Misplaced;
    const bool isOtherData =
        !before.fingerprint.empty() && !after.fingerprint.empty() && before.fingerprint != after.fingerprint;
    const auto differs = [&](const Setting& setting) { return !setting.value.equal(before, after); };
    return isOtherData || before.cleans != after.cleans || std::ranges::any_of(recipeSettings(), differs)
               ? Standing::Outdated
               : Standing::Current;
}

bool isCurrent(const RegionSeries& series, const Recipe& now) {
    const Recipe& before = series.madeWith;
    return standingOf(before, now) == Standing::Current && before.regions == now.regions &&
           before.crop == now.crop && before.frameRate == now.frameRate &&
           (!dependsOnDepth(series.view) || before.z == now.z);
}

} // namespace hololoupe
