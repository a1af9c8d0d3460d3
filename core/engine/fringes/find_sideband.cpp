#include "core/engine/fringes/find_sideband.h"

#include "core/engine/fringes/carriers.h"
#include "core/engine/fringes/demodulator.h"
#include "core/engine/fringes/frequencies.h"
#include "core/engine/fringes/fringe_survey.h"
#include "core/engine/phase/flattener.h"

namespace hololoupe {
namespace {

/// The power in each bin of the spectrum, over that of frequency 0.
std::vector<float> relativePowerOf(Device& device, const Wave& hologram) {
    constexpr float aboveRounding = 1e-14f;
    const Size size = hologram.size, stored = storedSize(device, size);
    Buffer<math::Complex> spectrum;
    device.transform(**hologram.values, hologram.isComplex, size, *spectrum.reserve(device, size.area()));
    const std::vector<math::Complex> bins = spectrum.download(device, size.area());
    const auto [stepX, stepY] =
        device.transposesSpectra() ? std::pair(stored.width, 1) : std::pair(1, stored.width);
    const float scale = 1 / (std::sqrt(math::power(bins[0])) + 1e-20f);
    std::vector<float> power(size.area());
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            power[y * size.width + x] =
                math::power(math::scaled(bins[x * stepX + y * stepY], scale)) + aboveRounding;
    return power;
}

/// Objects and uneven light shift a sideband a little. The slope of the background's phase is exact, where
/// there is a background; with bent fringes, it is that at the middle of the image.
Frequency carrierOfBackground(Device& device, const Wave& sideband, const Island& island) {
    constexpr double largestMisfit = 0.25;
    const Size size = sideband.size;
    const double bin = 1.0 / std::min(size.width, size.height),
                 largestShift = std::max(bin, island.isStraight ? 0 : 0.01);
    if (bin > 0.1)
        return island.disk.centre;
    const BackgroundFit fit = Flattener(device).fit(sideband, 2);
    const Frequency shift = frequencyAtMiddle(fit.surface, size);
    return fit.misfit < largestMisfit && std::hypot(shift.x, shift.y) < largestShift
               ? island.disk.centre + -shift
               : island.disk.centre;
}

/// A cover glass adds shallow fringes to an in-line hologram, and a camera adds a pattern along its rows or
/// columns. Shallow fringes therefore count only where they carry an object: speckle, or a phase.
/// `sharing` is the energy of all the carriers over this one's, since they share the camera's range.
bool isDeepEnough(const Island& island, const FringeSurvey& survey, double sharing) {
    constexpr double deep = 0.17, shallow = 0.03, leastShare = 0.03;
    const double depth = survey.depth() * std::sqrt(sharing);
    if (depth < shallow || island.share * sharing < leastShare)
        return false;
    // The island's energy is free of the noise that the survey's depth includes.
    const bool isDeep = depth > deep && 2 * std::sqrt(island.energy * sharing) > 0.5 * deep;
    return isDeep || (survey.isSpeckled() ? !island.isStraight : survey.showPhaseObjects());
}

double radiusClearOf(const std::vector<Frequency>& carriers, FrequencyDisk disk) {
    std::vector<double> distances;
    for (const Frequency carrier : carriers)
        distances.push_back(distanceBetweenFringes(disk.centre, carrier));
    std::ranges::sort(distances);
    // The nearest carrier is the disk's own.
    return distances.size() < 2 ? disk.radius : std::clamp(0.45 * distances[1], 1e-3, disk.radius);
}

} // namespace

std::optional<FoundSideband> findSidebandOf(Device& device, const Wave& hologram) {
    const std::vector<Island> islands = islandsOf(relativePowerOf(device, hologram), hologram.size),
                              possible = possibleCarriers(islands);
    std::vector<Frequency> places;
    double energy = 0;
    for (const Island& island : possible) {
        places.push_back(island.disk.centre);
        energy += island.energy;
    }
    Demodulator demodulator(device);
    const auto examine = [&](const Island& island, double radius, bool isPossible) {
        const Wave sideband = demodulator.unscaled(hologram, {{island.disk.centre, radius}});
        const FringeSurvey survey(device, hologram, sideband);
        const double uncertainty =
            survey.isSpeckled() && !island.isStraight ? 0.01 : 0.25 / hologram.size.width;
        return FoundSideband{
            .disk = {conventionalSide(carrierOfBackground(device, sideband, island), uncertainty), radius},
            .isClear = isPossible && survey.comeFromSecondBeam() &&
                       isDeepEnough(island, survey, energy / island.energy),
            .isBroad = !island.isStraight,
            .isSpeckled = survey.isSpeckled()};
    };

    constexpr std::size_t mostCarriers = 8;
    std::vector<FoundSideband> clear;
    for (std::size_t index = 0; possible.size() > 1 && index < std::min(possible.size(), mostCarriers);
         ++index)
        if (FoundSideband one = examine(possible[index], radiusClearOf(places, possible[index].disk), true);
            one.isClear)
            clear.push_back(std::move(one));
    if (clear.size() > 1) {
        for (const FoundSideband& one : clear)
            clear.front().carriers.push_back(one.disk.centre);
        return clear.front();
    }
    // Other peaks near a single carrier come from its object, so they no longer limit its radius.
    if (!possible.empty()) {
        FoundSideband found = examine(possible.front(), possible.front().disk.radius, true);
        if (found.isClear) {
            found.carriers = {found.disk.centre};
            return found;
        }
    }
    for (const Island& island : islands)
        if (distanceBetween(island.disk.centre, {}) >= lowestCarrier)
            return examine(island, island.disk.radius, false);
    return std::nullopt;
}

double radiusAround(Frequency carrier, const std::optional<FoundSideband>& found) {
    const double usual = usualRadiusAround(carrier);
    if (!found || !found->isClear)
        return usual;
    const double offset = distanceBetweenFringes(carrier, found->disk.centre);
    const bool isInWidePatch = found->isBroad && offset < found->disk.radius &&
                               found->disk.radius > 1.05 * usualRadiusAround(found->disk.centre);
    return radiusClearOf(found->carriers,
                         {carrier, isInWidePatch ? std::max(usual, found->disk.radius + offset) : usual});
}

} // namespace hololoupe
