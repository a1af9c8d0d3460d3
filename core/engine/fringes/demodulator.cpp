#include "core/engine/fringes/demodulator.h"

#include "core/engine/fringes/frequencies.h"
#include "kernels/api/launch.h"

namespace hololoupe {
namespace {

math::SplitFrequency splitFrequency(double frequency) {
    const double coarse = std::round(frequency * 256) / 256;
    return {static_cast<float>(coarse), static_cast<float>(frequency - coarse)};
}

/// The grid has room for the filter's blur, so that one edge does not show at the other.
Grid gridToFilter(Size size, const Demodulator::Setting& setting) {
    if (setting.pad == Pad::None)
        return Grid::periodic(size);
    const int margin = static_cast<int>(std::min(4 / setting.sideband.radius, 256.0));
    return {size, {fastLength(size.width + margin), fastLength(size.height + margin)}, {}};
}

/// Once the sideband is at frequency 0, the hologram's own intensity lies around the carrier.
math::SpectralDiskArgs intensityArgsFor(const Device& device, Size size, Frequency carrier) {
    constexpr double reach = 0.3;
    return diskArgsFor(device, size, {carrier, reach * distanceBetween(carrier, {})}, softSidebandEdge);
}

} // namespace

math::SpectralDiskArgs diskArgsFor(const Device& device, Size size, FrequencyDisk disk, float softness) {
    const Size stored = storedSize(device, size);
    if (device.transposesSpectra())
        std::swap(disk.centre.x, disk.centre.y);
    return {stored.width,
            stored.height,
            static_cast<float>(disk.centre.x),
            static_cast<float>(disk.centre.y),
            static_cast<float>(disk.radius),
            softness};
}

Wave Demodulator::update(const Wave& hologram, const std::optional<Wave>& empty, const Setting& setting) {
    const Size size = hologram.size;
    const Stamp stamp = keptWave_.update({hologram.stamp, updateDivisor(empty, size, setting), true}, [&] {
        divide(hologram, setting);
        if (!empty) {
            tally(wave_, size, true);
            run<math::standardiseWave>(device_, size, math::WaveArgs{size.width, size.height}, sums_,
                                       recast<math::Complex>(wave_));
        }
    });
    return {&wave_, size, true, stamp};
}

Wave Demodulator::unscaled(const Wave& hologram, const Setting& setting) {
    const Stamp divisor = updateDivisor(std::nullopt, hologram.size, setting);
    return {&wave_, hologram.size, true,
            keptWave_.update({hologram.stamp, divisor, false}, [&] { divide(hologram, setting); })};
}

Stamp Demodulator::updateDivisor(const std::optional<Wave>& empty, Size size, const Setting& setting) {
    return keptDivisor_.update({empty ? empty->stamp : 0, size, setting},
                               [&] { filter(empty ? &*empty : nullptr, size, setting, divisor_); });
}

void Demodulator::divide(const Wave& hologram, const Setting& setting) {
    const Size size = hologram.size;
    filter(&hologram, size, setting, wave_);
    tally(divisor_, size, true);
    run<math::divideWaves>(device_, size, math::WaveArgs{size.width, size.height},
                           recast<math::Complex>(divisor_), sums_, recast<math::Complex>(wave_));
}

void Demodulator::filter(const Wave* hologram, Size size, const Setting& setting, Buffer<float>& wave) {
    const Grid grid = gridToFilter(size, setting);
    const auto [carrier, radius] = setting.sideband;
    const math::CarrierArgs args{size.width, size.height, grid.size.width, splitFrequency(carrier.x),
                                 splitFrequency(carrier.y)};
    grid_.setToZero(device_, grid.size.area());
    if (hologram) {
        tally(*hologram->values, size, false);
        run<math::removeCarrier>(device_, size, args, *hologram->values, sums_, grid_);
    } else {
        run<math::markRecorded>(device_, size, args, grid_);
    }
    device_.transform(*grid_, true, grid.size, *grid_);
    run<math::keepDisk>(device_, storedSize(device_, grid.size),
                        diskArgsFor(device_, grid.size, {{}, radius}, setting.isSoft ? softSidebandEdge : 0),
                        grid_);
    if (const double room = roomAround(carrier); room > 0 && radius > room)
        run<math::cutNeighbours>(device_, storedSize(device_, grid.size),
                                 intensityArgsFor(device_, grid.size, carrier), grid_);
    // Naming the band as well lets a back end skip the columns that are 0.
    const Band kept{0, radius * (1 + softSidebandEdge) * size.width};
    device_.refocus(*grid_, withBand(identityTransfer(grid), kept, size.width), Region::whole(size),
                    math::ProjectField, *wave.reserve(device_, 2 * size.area()));
}

void Demodulator::tally(const Buffer<float>& wave, Size size, bool isComplex) {
    reduce<math::tallyLighting>(device_, size, {sums_.reserve(device_, 1)},
                                math::LightingArgs{.stride = size.width, .isComplex = isComplex}, wave);
}

} // namespace hololoupe
