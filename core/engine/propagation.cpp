#include "core/engine/propagation.h"

#include <bit>
#include <cmath>

namespace hololoupe {
namespace {

/// Kernels count the floats of a complex grid in an int.
constexpr std::size_t maxGridPixels = std::size_t{1} << 30;

/// Margins are sized for rays up to 58 degrees, more than a dry objective collects from any medium.
constexpr double steepestPaddedSine = 0.85;

/// Only three widths, since a new one means a new spectrum in the middle of a drag. The widest is the image's
/// own: a ray that shifts further cannot join any pixel of the sensor to any pixel of the plane.
int marginFor(int length, double needed) {
    const int widest = std::max(length, 32);
    for (const int divisor : {4, 2})
        if (const int margin = std::max(length / divisor, 256); margin >= needed && margin < widest)
            return margin;
    return widest;
}

} // namespace

int fastLength(int length) {
    const int quarter = std::max(1, static_cast<int>(std::bit_floor(static_cast<unsigned>(length))) / 4);
    return (length + quarter - 1) / quarter * quarter;
}

int windowLength(int needed) {
    const int length = fastLength(std::max(needed, 64));
    return length % 7 == 0 ? length / 7 * 8 : length;
}

Grid Grid::padded(Size wave, const Optics& optics, double farthest) {
    const double needed = farthest == 0 ? 0 : optics.ringReach(farthest, steepestPaddedSine) / HL_TAPER_START;
    const Size size{fastLength(wave.width + marginFor(wave.width, needed)),
                    fastLength(wave.height + marginFor(wave.height, needed))};
    if (size.area() > maxGridPixels)
        throw Error("{} x {} pixels are too many to pad for this depth: turn the padding off", wave.width,
                    wave.height);
    return {wave, size, {size.width - wave.width, size.height - wave.height}};
}

int planesAtOnce(const Device& device, Size grid) {
    constexpr std::size_t pixelsAtOnce = std::size_t{4} << 20;
    const auto fitting = static_cast<int>(std::min<std::size_t>(pixelsAtOnce / grid.area(), HL_PLANES));
    return device.info().isGpu ? std::max(fitting / 4 * 4, 1) : 1;
}

math::Transfer identityTransfer(const Grid& grid) {
    return {.x = {.count = grid.size.width},
            .y = {.count = grid.size.height},
            .highSquared = HL_LARGEST,
            .gain = static_cast<float>(1.0 / static_cast<double>(grid.size.area()))};
}

math::Transfer transferTo(const Grid& grid, const Optics& optics, double z) {
    const double steepness = optics.steepnessAt(z);
    z = optics.planeWaveDepth(z) / (steepness * steepness);
    math::Transfer transfer = identityTransfer(grid);
    if (!optics.canPropagate())
        return transfer; // Only z = 0 is asked for then.
    const auto setUp = [&](math::TransferAxis& axis, double pitch, int longestShift) {
        const double step = optics.mediumWavelength() / (axis.count * pitch);
        axis.sineStep = static_cast<float>(step);
        axis.squaredStep = static_cast<float>(step * step);
        axis.squaredStepRest = static_cast<float>(step * step - axis.squaredStep);
        axis.reach = longestShift > 0 ? static_cast<float>(std::abs(z) / pitch / longestShift) : 0;
    };
    setUp(transfer.x, optics.pitch() / steepness, grid.longestShift.width);
    setUp(transfer.y, optics.pitchY() / steepness, grid.longestShift.height);
    transfer.turns = static_cast<float>(z / optics.mediumWavelength());
    return transfer;
}

math::Transfer transferFrom(const Grid& grid, const Optics& optics, double z) {
    math::Transfer transfer = transferTo(grid, optics, z);
    transfer.turns = -transfer.turns;
    return transfer;
}

math::Transfer withBand(math::Transfer transfer, const std::optional<Band>& band, int imageWidth) {
    if (!band)
        return transfer;
    // Both ends are included, and many bins lie exactly on them; the slack covers their rounding.
    constexpr double slack = 4e-7;
    transfer.x.cycleStep = static_cast<float>(static_cast<double>(imageWidth) / transfer.x.count);
    transfer.y.cycleStep = static_cast<float>(static_cast<double>(imageWidth) / transfer.y.count);
    transfer.lowSquared = static_cast<float>(band->low * band->low * (1 - slack));
    transfer.highSquared = static_cast<float>(band->high * band->high * (1 + slack));
    return transfer;
}

} // namespace hololoupe
