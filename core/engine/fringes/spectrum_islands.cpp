#include "core/engine/fringes/spectrum_islands.h"

#include "core/engine/fringes/frequencies.h"
#include "core/engine/phase/quantile.h"

#include <limits>
#include <numbers>
#include <numeric>
#include <tuple>

namespace hololoupe {
namespace {

/// Values over the periodic plane of frequencies.
struct PowerMap {
    std::vector<float> values;
    Size size;

    int indexOf(int x, int y) const {
        return (y % size.height + size.height) % size.height * size.width +
               (x % size.width + size.width) % size.width;
    }
    int columnOf(double frequency) const { return static_cast<int>(std::lround(frequency * size.width)); }
    int rowOf(double frequency) const { return static_cast<int>(std::lround(frequency * size.height)); }
    int indexOf(Frequency frequency) const { return indexOf(columnOf(frequency.x), rowOf(frequency.y)); }
    double at(int x, int y) const { return values[indexOf(x, y)]; }
    double at(Frequency frequency) const { return values[indexOf(frequency)]; }
    Frequency frequencyOf(double x, double y) const {
        return {std::remainder(x / size.width, 1), std::remainder(y / size.height, 1)};
    }
    Frequency frequencyOf(int index) const {
        const auto [row, column] = std::div(index, size.width);
        return frequencyOf(column, row);
    }

    /// Calls visit(x, y), with the indices running on past the edges.
    template <class Visit>
    void forEachIn(FrequencyDisk disk, Visit visit) const {
        for (int y = rowOf(disk.centre.y - disk.radius); y <= rowOf(disk.centre.y + disk.radius); ++y) {
            const double down = 1.0 * y / size.height - disk.centre.y;
            const double reach = std::sqrt(std::max(disk.radius * disk.radius - down * down, 0.0));
            for (int x = columnOf(disk.centre.x - reach); x <= columnOf(disk.centre.x + reach); ++x)
                visit(x, y);
        }
    }
};

/// The frame's edges and the noise of a camera's rows draw a line along each axis of the spectrum. This
/// lowers the lines to the level beside them, and keeps the peaks that stand out of them.
PowerMap withoutAxisLines(PowerMap bins) {
    constexpr int reach = 8;
    constexpr double peakOverLine = 10;
    for (const bool isRow : {true, false}) {
        const auto indexAt = [&](int along, int across) {
            return isRow ? bins.indexOf(along, across) : bins.indexOf(across, along);
        };
        std::vector<float> erased(isRow ? bins.size.width : bins.size.height);
        for (int along = 1; along < std::ssize(erased); ++along) {
            std::vector<double> line;
            for (int step = -reach; step <= reach; ++step)
                line.push_back(bins.values[indexAt(along + step, 0)]);
            const float own = bins.values[indexAt(along, 0)];
            erased[along] =
                own > peakOverLine * quantileOf(line, 0.5)
                    ? own
                    : std::min(own, bins.values[indexAt(along, -1)] + bins.values[indexAt(along, 1)]);
        }
        for (int along = 1; along < std::ssize(erased); ++along)
            bins.values[indexAt(along, 0)] = erased[along];
    }
    return bins;
}

/// The mean power in each cell of a coarser grid, without that of frequency 0, and blurred a little.
PowerMap pooledPower(const PowerMap& bins) {
    constexpr int mostCells = 128;
    const auto [width, height] = bins.size;
    const Size cells{std::min(width, mostCells), std::min(height, mostCells)};
    PowerMap means{std::vector<float>(cells.area()), cells}, blurred = means;
    std::vector<float> counts(cells.area());
    for (int y = 0; y < height; ++y) {
        const int row = (y * cells.height + height / 2) / height % cells.height * cells.width;
        for (int x = y == 0 ? 1 : 0; x < width; ++x) {
            const int cell = row + (x * cells.width + width / 2) / width % cells.width;
            means.values[cell] += bins.values[y * width + x];
            ++counts[cell];
        }
    }
    std::ranges::transform(means.values, counts, means.values.begin(),
                           [](float sum, float count) { return sum / std::max(count, 1.0f); });
    for (int y = 0; y < cells.height; ++y)
        for (int x = 0; x < cells.width; ++x)
            for (const int dy : {-1, 0, 0, 1})
                for (const int dx : {-1, 0, 0, 1})
                    blurred.values[y * cells.width + x] += static_cast<float>(means.at(x + dx, y + dy) / 16);
    return blurred;
}

/// A watershed: for each cell, the summit on whose slopes it lies. A summit that is less than `contrast`
/// times as high as the pass to a higher one belongs to that one. Frequency 0 counts as the highest.
std::vector<int> summitsOf(const PowerMap& map, double contrast) {
    std::vector<float> heights = map.values;
    heights[0] = std::numeric_limits<float>::infinity();
    std::vector<int> order(heights.size()), parents(heights.size(), -1);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int cell) { return heights[cell]; });
    const auto summitOf = [&](int cell) {
        while (parents[cell] != cell)
            cell = parents[cell] = parents[parents[cell]];
        return cell;
    };
    std::vector<int> higher;
    for (const int cell : order) {
        higher.clear();
        for (const int dy : {-1, 0, 1})
            for (const int dx : {-1, 0, 1})
                if (const int other = map.indexOf(cell % map.size.width + dx, cell / map.size.width + dy);
                    parents[other] >= 0)
                    higher.push_back(other);
        parents[cell] =
            higher.empty() ? cell : std::ranges::max(higher, {}, [&](int other) { return heights[other]; });
        int highest = summitOf(cell);
        for (const int other : higher)
            if (heights[summitOf(other)] > heights[highest])
                highest = summitOf(other);
        for (const int other : higher)
            if (const int summit = summitOf(other); heights[summit] < contrast * heights[cell])
                parents[summit] = highest;
    }
    for (int cell = 0; cell < std::ssize(parents); ++cell)
        parents[cell] = summitOf(cell);
    return parents;
}

/// The cells of an island that rise above its valley.
struct Hill {
    Frequency summit;
    double valley = 0; ///< The lowest level on the straight way from the summit to frequency 0.
    double energy = 0;
    std::vector<int> cells;
    std::vector<int> slopes; ///< All the cells that belong to the summit, however low.
    std::optional<Frequency> peak;
    bool hasCore = false; ///< Much of its energy lies right around its summit.
};

class IslandSurvey {
public:
    explicit IslandSurvey(PowerMap bins)
        : withAxes_(pooledPower(bins)), bins_(withoutAxisLines(std::move(bins))), map_(pooledPower(bins_)),
          binsInCell_(static_cast<double>(bins_.size.area()) / static_cast<double>(map_.size.area())),
          contrast_(std::clamp(1 + 4 / std::sqrt(binsInCell_), 1.6, 3.0)) {}

    std::vector<Island> islands() const {
        std::vector<Hill> found = hills();
        for (Hill& hill : found)
            findPeak(hill);
        joinBroadHills(found);
        std::vector<Island> result;
        const double variance = std::accumulate(map_.values.begin(), map_.values.end(), 0.0);
        for (const Hill& hill : found) {
            const Frequency centre = hill.peak ? *hill.peak : middleOf(hill);
            result.push_back({.disk = {centre, radiusFor(hill, centre)},
                              .energy = hill.energy * binsInCell_,
                              .share = hill.energy / variance,
                              .isStraight = hill.peak.has_value(),
                              .isCompact = hill.peak || hill.hasCore,
                              .standsAlone = isOneSided(hill) && !liesOnRay(hill)});
        }
        std::ranges::stable_sort(result, std::greater(), &Island::energy);
        return result;
    }

private:
    double valleyBelow(Frequency summit) const {
        constexpr int steps = 64;
        double valley = map_.at(summit);
        for (int step = 1; step < steps; ++step)
            if (const int cell = map_.indexOf(1.0 * step / steps * summit); cell != 0)
                valley = std::min<double>(valley, map_.values[cell]);
        return valley;
    }

    /// The strongest few, without their mirror images.
    std::vector<Hill> hills() const {
        constexpr std::size_t mostHills = 32;
        const std::vector<int> summits = summitsOf(map_, contrast_);
        std::vector<Hill> all(summits.size());
        for (int cell = 1; cell < std::ssize(summits); ++cell)
            if (summits[cell] == cell)
                all[cell] = {map_.frequencyOf(cell), valleyBelow(map_.frequencyOf(cell))};
        for (int cell = 1; cell < std::ssize(summits); ++cell) {
            Hill& hill = all[summits[cell]];
            const Frequency here = map_.frequencyOf(cell);
            // What lies on its own mirror image is the pattern of the camera's rows and columns.
            if (distanceToMirror(hill.summit) < 0.02)
                continue;
            // Near the Nyquist limit, one hill may hold a sideband and its mirror image.
            if (summits[map_.indexOf(-hill.summit)] == summits[cell] &&
                distanceBetween(here, -hill.summit) < distanceBetween(here, hill.summit))
                continue;
            hill.slopes.push_back(cell);
            if (map_.values[cell] > std::sqrt(contrast_) * hill.valley) {
                hill.cells.push_back(cell);
                hill.energy += map_.values[cell] - hill.valley;
            }
        }
        std::erase_if(all, [](const Hill& hill) { return hill.cells.empty(); });
        std::ranges::stable_sort(all, std::greater(), &Hill::energy);
        std::vector<Hill> kept;
        for (Hill& hill : all)
            if (kept.size() < mostHills && std::ranges::none_of(kept, [&](const Hill& other) {
                    return summits[map_.indexOf(-hill.summit)] == map_.indexOf(other.summit);
                }))
                kept.push_back(std::move(hill));
        return kept;
    }

    /// Straight fringes fall between two bins along each axis, whose amplitudes tell where. A stray peak
    /// on a broad patch holds too little of its light to count.
    void findPeak(Hill& hill) const {
        constexpr int ring = 3;
        constexpr double leastProminence = 40, leastPeakShare = 0.08, leastCoreShare = 0.3;
        const FrequencyDisk core{hill.summit, std::min(2.0 / std::min(map_.size.width, map_.size.height),
                                                       roomAround(hill.summit))};
        int x = bins_.columnOf(hill.summit.x), y = bins_.rowOf(hill.summit.y);
        double inCore = 0, inPeak = 0, around = 0;
        bins_.forEachIn(core, [&](int u, int v) {
            inCore += bins_.at(u, v) - hill.valley;
            if (bins_.at(u, v) > bins_.at(x, y))
                std::tie(x, y) = std::pair(u, v);
        });
        for (int step = -ring; step < ring; ++step)
            around += (bins_.at(x + step, y - ring) + bins_.at(x + ring, y + step) +
                       bins_.at(x - step, y + ring) + bins_.at(x - ring, y - step)) /
                      (8 * ring);
        for (int dy = 1 - ring; dy < ring; ++dy)
            for (int dx = 1 - ring; dx < ring; ++dx)
                inPeak += bins_.at(x + dx, y + dy) - hill.valley;
        const double energy = hill.energy * binsInCell_;
        hill.hasCore = inCore > leastCoreShare * energy;
        if (bins_.at(x, y) < leastProminence * around || (inPeak < leastPeakShare * energy && !hill.hasCore))
            return;
        const auto offset = [&](double before, double after) {
            const double beside = std::sqrt(std::max(before, after));
            return (after > before ? beside : -beside) / (beside + std::sqrt(bins_.at(x, y)));
        };
        hill.peak = bins_.frequencyOf(x + offset(bins_.at(x - 1, y), bins_.at(x + 1, y)),
                                      y + offset(bins_.at(x, y - 1), bins_.at(x, y + 1)));
    }

    /// The sideband of a large object is its picture, in which each bright part makes a hill.
    void joinBroadHills(std::vector<Hill>& found) const {
        constexpr double leastPart = 0.005;
        for (std::size_t first = 0; first < found.size(); ++first) {
            for (std::size_t second = first + 1; second < found.size() && !found[first].peak; ++second) {
                Hill &whole = found[first], &part = found[second];
                const double distance = distanceBetween(whole.summit, {});
                if (part.peak || (part.hasCore && whole.hasCore) || part.energy < leastPart * whole.energy ||
                    distanceBetweenFringes(whole.summit, part.summit) > 0.9 * distance ||
                    distanceBetween(part.summit, {}) < 0.5 * distance)
                    continue;
                const double side =
                    distanceBetween(whole.summit, part.summit) < distanceBetween(whole.summit, -part.summit)
                        ? 1
                        : -1;
                for (const auto member : {&Hill::cells, &Hill::slopes})
                    for (const int cell : part.*member)
                        (whole.*member).push_back(map_.indexOf(side * map_.frequencyOf(cell)));
                whole.energy += part.energy;
                whole.hasCore = whole.hasCore && part.energy < 0.2 * whole.energy;
                found.erase(found.begin() + static_cast<std::ptrdiff_t>(second--));
            }
        }
    }

    /// Half of the hill's energy lies in cells that are higher than this above the valley.
    double typicalHeightOf(const Hill& hill) const {
        std::vector<double> heights;
        for (const int cell : hill.cells)
            heights.push_back(map_.values[cell] - hill.valley);
        std::ranges::sort(heights, std::greater());
        double left = std::accumulate(heights.begin(), heights.end(), 0.0) / 2;
        for (const double height : heights)
            if (left -= height; left <= 0)
                return height;
        return heights.front();
    }

    /// The middle of a plateau. Cells count alike once they are on it, so that its brighter side does not
    /// pull.
    Frequency middleOf(const Hill& hill) const {
        const double typical = typicalHeightOf(hill);
        double weights = 0;
        Frequency sum;
        for (const int cell : hill.cells) {
            const double weight = std::clamp((map_.values[cell] - hill.valley) / typical - 0.05, 0.0, 0.15);
            const Frequency offset = map_.frequencyOf(cell) + -hill.summit;
            weights += weight;
            sum = sum + weight * Frequency{std::remainder(offset.x, 1), std::remainder(offset.y, 1)};
        }
        return hill.summit + 1 / weights * sum;
    }

    /// Wider than usual where a sideband's light needs it. A broad patch is taken in whole, down to its dim
    /// parts, and inside the filter's soft edge.
    double radiusFor(const Hill& hill, Frequency centre) const {
        constexpr double dimmestPart = 0.02, strayLight = 0.003, softEdgeStart = 0.85, widest = 0.5;
        double energy = 0, spread = 0;
        map_.forEachIn({centre, roomAround(centre)}, [&](int x, int y) {
            const double above = std::max(map_.at(x, y) - hill.valley, 0.0);
            energy += above;
            spread += above * std::pow(distanceBetween(map_.frequencyOf(x, y), centre), 2);
        });
        double radius = std::max(usualRadiusAround(centre), std::min(2 * std::sqrt(spread / (energy + 1e-30)),
                                                                     0.95 * roomAround(centre)));
        if (hill.peak || hill.hasCore)
            return radius;
        // Towards frequency 0, what is lower than the valley may be the halo of the hologram's own intensity.
        const double dimmest = dimmestPart * typicalHeightOf(hill),
                     nearLevel = std::sqrt(contrast_) * hill.valley,
                     farLevel = std::min(nearLevel, contrast_ * noiseLevel_);
        std::vector<std::pair<double, double>> parts; // The distance and the light of each cell.
        double light = 0;
        for (const int cell : hill.slopes) {
            const Frequency here = map_.frequencyOf(cell);
            const bool isFar = distanceBetween(here, {}) > distanceBetween(centre, {});
            if (const double above = map_.values[cell] - dimmest - (isFar ? farLevel : nearLevel);
                above > 0) {
                parts.emplace_back(distanceBetween(here, centre), above);
                light += above;
            }
        }
        std::ranges::sort(parts);
        for (double left = (1 - strayLight) * light; const auto& [distance, above] : parts) {
            radius = std::max(radius, distance / softEdgeStart);
            if (left -= above; left <= 0)
                break;
        }
        return std::min(radius, widest);
    }

    /// Some directions may hold other carriers, so it is enough that two of five are low. A broad patch that
    /// repeats at a right angle is the side lobe of something square.
    bool isOneSided(const Hill& hill) const {
        int lowDirections = 0;
        for (int sixth = 1; sixth < 6; ++sixth) {
            const double cosine = std::cos(sixth * std::numbers::pi / 6),
                         sine = std::sin(sixth * std::numbers::pi / 6);
            double own = 0, turned = 0;
            for (const int cell : hill.cells) {
                const auto [x, y] = map_.frequencyOf(cell);
                own += map_.values[cell];
                turned += std::min<double>(map_.values[cell],
                                           map_.at({cosine * x - sine * y, sine * x + cosine * y}));
            }
            const bool isLow = own > 3 * turned;
            if (!isLow && sixth == 3 && !hill.peak && !hill.hasCore)
                return false;
            lowDirections += isLow;
        }
        return lowDirections >= 2;
    }

    /// Fibres and other straight things spread their light along a ray from frequency 0, in many lobes.
    bool liesOnRay(const Hill& hill) const {
        constexpr double leastRidge = 3, leastHeight = 0.03, leastCover = 0.25;
        const double cell = 1.0 / std::min(map_.size.width, map_.size.height),
                     distance = distanceBetween(hill.summit, {});
        const Frequency along = 1 / distance * hill.summit, across{-along.y, along.x};
        const auto besideAt = [&](double radius) {
            const Frequency place = radius * along, aside = (3 * cell + 0.05 * radius) * across;
            return std::max(withAxes_.at(place + aside), withAxes_.at(place + -aside));
        };
        // A fibre's lobes follow each other closely, and a sideband has a wide valley before it.
        double inValley = 0;
        for (int step = 0; (0.45 * distance + step * cell) < 0.75 * distance; ++step)
            inValley = std::max<double>(inValley, withAxes_.at((0.45 * distance + step * cell) * along));
        if (inValley < leastHeight * withAxes_.at(hill.summit))
            return false;

        int samples = 0;
        std::vector<double> ridge;
        for (int step = 3; step * cell < std::min(2.2 * distance, 0.5); ++step) {
            if (const double radius = step * cell; std::abs(radius - distance) > 2.5 * cell) {
                ++samples;
                const double height = withAxes_.at(radius * along);
                if (height > leastHeight * withAxes_.at(hill.summit) &&
                    height > leastRidge * besideAt(radius))
                    ridge.push_back(height);
            }
        }
        // A sideband with square objects has a ridge too, but one as high that crosses it.
        return static_cast<double>(ridge.size()) > leastCover * samples &&
               quantileOf(ridge, 0.75) > besideAt(distance);
    }

    PowerMap withAxes_, bins_, map_;
    double binsInCell_;
    /// The ratio between two cells that noise does not explain. It is larger where a cell holds few bins.
    double contrast_;
    double noiseLevel_ = quantileOf({map_.values.begin(), map_.values.end()}, 0.3);
};

} // namespace

std::vector<Island> islandsOf(std::vector<float> power, Size size) {
    return IslandSurvey({std::move(power), size}).islands();
}

} // namespace hololoupe
