#include "core/engine/twin_remover.h"

#include "kernels/api/launch.h"

namespace hololoupe {

int TwinRemover::roundsHeld(const Wave& hologram, const Recipe& recipe) const {
    const bool isSame = problem_ == Problem(hologram.stamp, recipe.optics, recipe.pad, recipe.z);
    return isSame && rounds_ <= recipe.twinRounds ? rounds_ : 0;
}

Wave TwinRemover::update(const Wave& hologram, const Recipe& recipe, const Progress& progress) {
    const Size size = hologram.size;
    const Grid grid = Grid::choose(recipe.pad, size, recipe.optics, recipe.z);
    rounds_ = roundsHeld(hologram, recipe);
    problem_ = {hologram.stamp, recipe.optics, recipe.pad, recipe.z};
    while (rounds_ < recipe.twinRounds) {
        if (rounds_ % 8 == 0)
            device_.finish(); // Or a GPU's queue would run far ahead of a cancel.
        progress.report(1.0 * rounds_ / recipe.twinRounds);
        const int round = std::exchange(rounds_, 0); // A round that fails spoils those before it.
        doRound(hologram, recipe, grid, round);
        rounds_ = round + 1;
    }
    const Stamp stamp = cropped_.update({problem_, rounds_}, [&] {
        const math::ProjectArgs crop{
            .stride = grid.size.width, .width = size.width, .isComplex = 1, .projection = math::ProjectField};
        run<math::project>(device_, size, crop, recast<float>(wave_),
                           result_.reserve(device_, 2 * size.area()));
    });
    return {&result_, size, true, stamp};
}

void TwinRemover::doRound(const Wave& hologram, const Recipe& recipe, const Grid& grid, int round) {
    const Size size = grid.size, nodes{size.width / HL_LIGHTING_STEP + 2, size.height / HL_LIGHTING_STEP + 2};
    // The clearest objects come first, and fainter ones as the twins that hid them fade.
    const math::TwinArgs args{hologram.size.width,
                              hologram.size.height,
                              size.width,
                              size.height,
                              nodes.width,
                              nodes.height,
                              static_cast<float>(2 * std::max(std::pow(0.9, round), 0.03)),
                              static_cast<float>(std::min(round / (round + 3.0), 0.85)),
                              round == 0};
    if (args.isFirst) {
        for (Buffer<float>* buffer : {&levels_, &departures_})
            buffer->reserve(device_, size.area());
        lighting_.reserve(device_, nodes.area());

        object_.setToZero(device_, size.area());
        reduce<math::tallyRecorded>(device_, hologram.size, {recorded_.reserve(device_, 1)}, args,
                                    *hologram.values);
        run<math::lightEvenly>(device_, size, args, recorded_, wave_.reserve(device_, size.area()));
        run<math::imposeAmplitude>(device_, hologram.size, args, *hologram.values, wave_);
    }
    const auto propagate = [&](const math::Transfer& transfer) {
        device_.propagate({*wave_, Region::whole(size)}, transfer, Region::whole(size), *wave_);
    };
    propagate(transferTo(grid, recipe.optics, recipe.z));
    run<math::followLighting>(device_, nodes, args, wave_, recorded_, lighting_);
    run<math::separateLighting>(device_, size, args, wave_, lighting_, levels_, departures_);
    run<math::keepObjects>(device_, size, args, levels_, departures_, recorded_, object_, wave_);
    propagate(transferFrom(grid, recipe.optics, recipe.z));
    run<math::imposeAmplitude>(device_, hologram.size, args, *hologram.values, wave_);
}

} // namespace hololoupe
