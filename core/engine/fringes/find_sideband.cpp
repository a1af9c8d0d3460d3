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
bool isDeepEnough(const Island& island, const FringeSurvey& survey, double sharing, bool followsPixels) {
    constexpr double shallow = 0.03, leastShare = 0.03;
    const double deep = followsPixels ? 0.4 : 0.17;
    const double depth = survey.depth() * std::sqrt(sharing);
    if (depth < shallow || island.share * sharing < leastShare)
        return false;
    // The island's energy is free of the noise that the survey's depth includes.
    const bool isDeep = depth > deep && 2 * std::sqrt(island.energy * sharing) > 0.5 * deep;
    return isDeep || (survey.isSpeckled() ? !island.isStraight : survey.showPhaseObjects());
}

double radiusClearOf(const std::vector<Frequency>& carriers, FrequencyDisk disk) {
    std::vector<double> distances;
    distances.reserve(carriers.size());
    for (const Frequency carrier : carriers)
        distances.push_back(distanceBetweenFringes(disk.centre, carrier));
    std::ranges::sort(distances);
    // The nearest carrier is the disk's own.
    return distances.size() < 2 ? disk.radius : std::clamp(0.45 * distances[1], 1e-3, disk.radius);
}

/// Demodulates islands of a hologram's spectrum, to judge them by their fringes.
class IslandExaminer {
public:
    struct Verdict {
        FoundSideband sideband;
        double sharpestBend = 0;
    };

    IslandExaminer(Device& device, const Wave& hologram) : device_(device), hologram_(hologram) {}

    /// `sharing` is as for isDeepEnough.
    Verdict examine(const Island& island, double radius, double sharing = 1) {
        const Wave sideband = demodulator_.unscaled(hologram_, {{island.disk.centre, radius}});
        const FringeSurvey survey(device_, hologram_, sideband);
        const double uncertainty =
            survey.isSpeckled() && !island.isCompact ? 0.01 : 0.25 / hologram_.size.width;
        const Frequency carrier =
            conventionalSide(carrierOfBackground(device_, sideband, island), uncertainty);
        // Hardly any beam is aligned with the rows or the columns to a twentieth of a fringe.
        const bool followsPixels = std::min(std::abs(carrier.x) * hologram_.size.width,
                                            std::abs(carrier.y) * hologram_.size.height) < 0.05;
        return {
            {.disk = {carrier, radius},
             .isClear = survey.comeFromSecondBeam() && isDeepEnough(island, survey, sharing, followsPixels),
             .isBroad = !island.isStraight,
             .isSpeckled = survey.isSpeckled()},
            survey.sharpestBend()};
    }

    /// The strongest of several clear carriers, with the list of all. There is nothing for fewer than two.
    std::optional<FoundSideband> severalAmong(std::span<const Island> possible) {
        constexpr std::size_t mostCarriers = 8;
        if (possible.size() < 2)
            return std::nullopt;
        possible = possible.first(std::min(possible.size(), mostCarriers));
        std::vector<Frequency> places, carriers;
        double energy = 0;
        for (const Island& island : possible) {
            places.push_back(island.disk.centre);
            energy += island.energy;
        }
        std::vector<FoundSideband> clear;
        std::vector<double> bends;
        for (const Island& island : possible) {
            const auto [sideband, bend] =
                examine(island, radiusClearOf(places, island.disk), energy / island.energy);
            if (sideband.isClear) {
                clear.push_back(sideband);
                carriers.push_back(sideband.disk.centre);
                bends.push_back(bend);
            }
        }
        while (const std::optional<std::size_t> crossTerm = crossTermAmong(carriers, bends)) {
            const auto index = static_cast<std::ptrdiff_t>(*crossTerm);
            clear.erase(clear.begin() + index);
            carriers.erase(carriers.begin() + index);
            bends.erase(bends.begin() + index);
        }
        if (carriers.size() < 2)
            return std::nullopt;
        clear.front().carriers = carriers;
        return clear.front();
    }

private:
    Device& device_;
    Wave hologram_;
    Demodulator demodulator_{device_};
};

} // namespace

std::optional<FoundSideband> findSidebandOf(Device& device, const Wave& hologram) {
    const std::vector<Island> islands = islandsOf(relativePowerOf(device, hologram), hologram.size),
                              possible = possibleCarriers(islands);
    IslandExaminer examiner(device, hologram);
    if (std::optional<FoundSideband> several = examiner.severalAmong(possible))
        return several;
    // Other peaks near a single carrier come from its object, so they do not limit its radius.
    if (!possible.empty()) {
        FoundSideband found = examiner.examine(possible.front(), possible.front().disk.radius).sideband;
        if (found.isClear) {
            found.carriers = {found.disk.centre};
            return found;
        }
    }
    for (const Island& island : islands) {
        if (distanceBetween(island.disk.centre, {}) >= lowestCarrier) {
            FoundSideband found = examiner.examine(island, island.disk.radius).sideband;
            found.isClear = false;
            return found;
        }
    }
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
