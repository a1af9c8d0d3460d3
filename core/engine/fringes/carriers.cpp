#include "core/engine/fringes/carriers.h"

#include "core/engine/fringes/frequencies.h"

namespace hololoupe {
namespace {

/// Fringes coarser than 12 pixels are common in in-line holograms, from fibres and cover glasses.
constexpr double lowestClearCarrier = 0.08;
/// Of the strongest island's energy. Fringes that are a quarter as deep as the carrier's are parasitic.
constexpr double leastCarrierEnergy = 0.08;
/// The harmonics of a square wave hold 15% of its first order's energy, and those of clipped fringes less.
constexpr double leastGratingHarmonics = 0.1;
constexpr int highestHarmonic = 5;
/// How far an island may lie from where it is expected, in cycles a pixel.
constexpr double peakTolerance = 0.006, patchTolerance = 0.02;

bool liesAt(const Island& island, Frequency place) {
    return distanceBetweenFringes(island.disk.centre, place) <
           (island.isStraight ? peakTolerance : patchTolerance);
}

double energyAt(const std::vector<Island>& islands, Frequency place) {
    double energy = 0;
    for (const Island& island : islands)
        energy += liesAt(island, place) ? island.energy : 0;
    return energy;
}

/// A harmonic may fold back across the Nyquist limit onto another carrier, which is then much the stronger.
bool isHarmonicOf(const Island& island, const Island& fundamental) {
    if (island.energy > 0.25 * fundamental.energy)
        return false;
    for (int order = 2; order <= highestHarmonic; ++order)
        if (&island != &fundamental && liesAt(island, order * fundamental.disk.centre))
            return true;
    return false;
}

/// True where a row of sharp peaks at the multiples of one frequency includes the island and much else.
bool isOrderOfGrating(const Island& island, const std::vector<Island>& islands) {
    constexpr int highestOrder = 12;
    const auto isOrderOf = [](const Island& order, const Island& first) {
        const Frequency step = first.disk.centre;
        for (int count = 1;
             count <= highestOrder && count * std::max(std::abs(step.x), std::abs(step.y)) < 0.5; ++count)
            if (order.isStraight && liesAt(order, count * step))
                return true;
        return false;
    };
    return std::ranges::any_of(islands, [&](const Island& first) {
        if (!first.isStraight || !isOrderOf(island, first))
            return false;
        double others = 0;
        for (const Island& other : islands)
            if (&other != &island &&
                (isOrderOf(other, first) || (other.isStraight && isHarmonicOf(other, first))))
                others += other.energy;
        return others > leastGratingHarmonics * island.energy;
    });
}

/// An object adds lobes around its carrier. A periodic one adds sharp peaks, in pairs on either side of the
/// carrier, and one more at its own frequency.
bool belongsTo(const Island& island, const Island& carrier, const std::vector<Island>& islands) {
    const Frequency own = island.disk.centre, centre = carrier.disk.centre;
    if (isHarmonicOf(island, carrier) ||
        (!(island.isCompact && carrier.isCompact) &&
         distanceBetweenFringes(own, centre) < std::max(roomAround(centre), carrier.disk.radius)))
        return true;
    const auto isPartner = [&](Frequency place) {
        return !liesAt(island, place) && energyAt(islands, place) > 0.25 * island.energy;
    };
    const Frequency nearer = distanceBetween(own, centre) < distanceBetween(-own, centre) ? own : -own;
    return isPartner(2 * centre + -nearer) || (isPartner(centre + own) && isPartner(centre + -own));
}

} // namespace

std::vector<Island> possibleCarriers(const std::vector<Island>& islands) {
    const auto strongest = std::ranges::find_if(islands, [](const Island& island) {
        return distanceBetween(island.disk.centre, {}) >= lowestCarrier;
    });
    std::vector<Island> carriers;
    for (auto island = strongest; island != islands.end(); ++island) {
        if (island->energy < leastCarrierEnergy * strongest->energy ||
            distanceBetween(island->disk.centre, {}) <= lowestClearCarrier)
            continue;
        const bool isInline = !island->standsAlone || isOrderOfGrating(*island, islands);
        if (isInline && carriers.empty())
            break; // The weaker islands come from the same object.
        if (!isInline && std::ranges::none_of(carriers, [&](const Island& carrier) {
                return belongsTo(*island, carrier, islands);
            }))
            carriers.push_back(*island);
    }
    return carriers;
}

std::optional<std::size_t> crossTermAmong(const std::vector<Frequency>& carriers,
                                          const std::vector<double>& bends) {
    for (std::size_t third = carriers.size(); third-- > 2;) {
        for (std::size_t second = 1; second < third; ++second) {
            for (std::size_t first = 0; first < second; ++first) {
                const Frequency a = carriers[first], b = carriers[second];
                if (std::min(distanceBetweenFringes(carriers[third], a + b),
                             distanceBetweenFringes(carriers[third], a + -b)) > peakTolerance)
                    continue;
                const std::size_t plainest = bends[first] < bends[second] ? first : second;
                return bends[plainest] < 0.5 * bends[third] ? plainest : third;
            }
        }
    }
    return std::nullopt;
}

Frequency conventionalSide(Frequency carrier, double uncertainty) {
    carrier = {std::remainder(carrier.x, 1), std::remainder(carrier.y, 1)};
    const bool isUnsure = std::abs(std::remainder(carrier.x, 0.5)) < uncertainty;
    return (isUnsure ? carrier.y : carrier.x) < 0 ? -carrier : carrier;
}

} // namespace hololoupe
