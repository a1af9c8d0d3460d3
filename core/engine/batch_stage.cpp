#include "core/engine/batch_stage.h"

#include "core/engine/kinds/kind_stage.h"

namespace hololoupe {

void BatchStage::show(std::span<const Recording> recordings, const Recipe& recipe, Region region,
                      math::Projection projection, Buffer<float>& values) {
    const Wave waves =
        frames_.updateBatch(recordings, scalingFor(recordings.front(), recipe), Readout::of(recipe));
    const Grid grid = Grid::choose(recipe.pad, waves.size, recipe.optics, recipe.z);
    spectra_.update(waves, Region::whole(waves.size), grid);
    device_.refocusBatch(*spectra_.values(),
                         withBand(transferTo(grid, recipe.optics, recipe.z), recipe.band, waves.size.width),
                         waves.count, region, projection, *values);
}

} // namespace hololoupe
