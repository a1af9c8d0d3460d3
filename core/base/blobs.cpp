#include "core/base/blobs.h"

#include <algorithm>
#include <array>
#include <map>

namespace hololoupe {
namespace {

struct Place {
    int x, y;

    Place operator+(Place step) const { return {x + step.x, y + step.y}; }
    bool operator==(const Place&) const = default;
};

/// The first four share a side, and each is a right turn from the one before.
constexpr std::array<Place, 8> neighbours = {
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// Clears the pixels that are joined to `start` through the first `directions` neighbours, and returns them.
std::vector<Place> takeJoined(Mask& mask, Place start, std::size_t directions) {
    std::vector<Place> joined = {start};
    mask.at(start.x, start.y) = 0;
    for (std::size_t next = 0; next < joined.size(); ++next) {
        for (std::size_t direction = 0; direction < directions; ++direction) {
            if (const Place place = joined[next] + neighbours[direction]; mask.atOrZero(place.x, place.y)) {
                mask.at(place.x, place.y) = 0;
                joined.push_back(place);
            }
        }
    }
    return joined;
}

Mask maskAround(const std::vector<Place>& places) {
    const auto [left, right] = std::ranges::minmax(places, {}, &Place::x);
    const auto [top, bottom] = std::ranges::minmax(places, {}, &Place::y);
    Mask mask(Region{left.x, top.y, right.x - left.x + 1, bottom.y - top.y + 1}.grown(1));
    for (const Place place : places)
        mask.at(place.x, place.y) = 1;
    return mask;
}

/// The hills of a relief that is flooded from above. Each is numbered from 1, the highest first.
class Hills {
public:
    int add(float peak) {
        peaks_.push_back(peak);
        parents_.push_back(static_cast<int>(parents_.size()));
        return parents_.back();
    }

    int rootOf(int hill) {
        while (parents_[hill] != hill)
            hill = parents_[hill] = parents_[parents_[hill]];
        return hill;
    }

    void meet(int first, int second, float saddle, float leastPeak) {
        constexpr float highestSaddle = 0.62f, leastShare = 0.35f;
        const int higher = std::min(rootOf(first), rootOf(second)),
                  lower = std::max(rootOf(first), rootOf(second));
        if (saddle > highestSaddle * peaks_[lower] ||
            peaks_[lower] < std::max(leastPeak, leastShare * peaks_[higher]))
            parents_[lower] = higher;
    }

private:
    std::vector<float> peaks_ = {0};
    std::vector<int> parents_ = {0};
};

} // namespace

std::size_t countOf(const Mask& mask) {
    return mask.values.size() - std::ranges::count(mask.values, 0);
}

Mask inverted(const Mask& mask) {
    return mapped([](std::uint8_t isSet) { return !isSet; }, mask);
}

Mask widened(const Mask& mask, double distance) {
    return mapped([limit = static_cast<float>(distance)](float away) { return away <= limit; },
                  distancesTo(mask));
}

Mask closed(const Mask& mask, double radius) {
    const Mask roomy = mask.over(mask.region.grown(static_cast<int>(radius) + 1));
    return inverted(widened(inverted(widened(roomy, radius)), radius)).over(mask.region);
}

bool meet(const Mask& first, const Mask& second) {
    bool isShared = false;
    forEachPixel(first.region.intersected(second.region),
                 [&](int x, int y) { isShared |= first.at(x, y) && second.at(x, y); });
    return isShared;
}

std::vector<Mask> blobsOf(Mask mask) {
    std::vector<Mask> blobs;
    forEachPixel(mask.region, [&](int x, int y) {
        if (mask.at(x, y))
            blobs.push_back(maskAround(takeJoined(mask, {x, y}, neighbours.size())));
    });
    return blobs;
}

Mask withoutHoles(const Mask& mask, double widest) {
    Mask gaps = inverted(mask.over(mask.region.grown(1))), filled = mask;
    takeJoined(gaps, {gaps.region.x, gaps.region.y}, 4);
    if (countOf(gaps) == 0)
        return filled;
    const Raster<float> distances = distancesTo(mask);
    forEachPixel(mask.region, [&](int x, int y) {
        if (!gaps.at(x, y))
            return;
        const std::vector<Place> hole = takeJoined(gaps, {x, y}, 4);
        if (std::ranges::none_of(hole, [&](Place place) { return distances.at(place.x, place.y) > widest; }))
            for (const Place place : hole)
                filled.at(place.x, place.y) = 1;
    });
    return filled;
}

std::vector<Mask> splitAtNecks(const Mask& blob, const Raster<float>& relief, float leastPeak) {
    std::vector<std::pair<float, Place>> falling;
    forEachPixel(blob.region, [&](int x, int y) {
        if (blob.at(x, y))
            falling.emplace_back(relief.at(x, y), Place{x, y});
    });
    std::ranges::stable_sort(falling, std::greater(), &std::pair<float, Place>::first);

    Hills hills;
    Raster<int> hillAt(blob.region.grown(1));
    for (const auto& [height, place] : falling) {
        int& own = hillAt.at(place.x, place.y);
        float highest = -HUGE_VALF;
        for (const Place step : neighbours) {
            const Place next = place + step;
            const int other = hillAt.at(next.x, next.y);
            if (other == 0)
                continue;
            if (own != 0 && own != other)
                hills.meet(own, other, height, leastPeak);
            if (relief.at(next.x, next.y) > highest) {
                highest = relief.at(next.x, next.y);
                own = other;
            }
        }
        own = own != 0 ? own : hills.add(height);
    }

    std::map<int, std::vector<Place>> places;
    for (const auto& [height, place] : falling)
        places[hills.rootOf(hillAt.at(place.x, place.y))].push_back(place);
    std::vector<Mask> parts;
    parts.reserve(places.size());
    for (const auto& [hill, members] : places)
        parts.push_back(maskAround(members));
    return parts;
}

/// This walks around the blob, and gives one corner for each side that lies between a pixel inside and one
/// outside.
Outline outlineOf(const Mask& blob, const Raster<float>& excess) {
    const auto first = static_cast<int>(std::ranges::find(blob.values, 1) - blob.values.begin());
    const Place start{blob.region.x + first % blob.region.width, blob.region.y + first / blob.region.width};
    constexpr std::size_t up = 3;
    Outline outline;
    Place inside = start;
    std::size_t outwards = up;
    do {
        const Place step = neighbours[outwards], outside = inside + step;
        const float above = excess.atOrZero(inside.x, inside.y),
                    below = excess.atOrZero(outside.x, outside.y);
        const double share = above > 0 && below < 0 ? above / (above - below) : 0.5;
        outline.push_back({inside.x + share * step.x, inside.y + share * step.y});

        const Place along = neighbours[(outwards + 1) % 4], ahead = inside + along, corner = outside + along;
        if (blob.atOrZero(corner.x, corner.y)) {
            inside = corner;
            outwards = (outwards + 3) % 4;
        } else if (blob.atOrZero(ahead.x, ahead.y)) {
            inside = ahead;
        } else {
            outwards = (outwards + 1) % 4;
        }
    } while (inside != start || outwards != up);
    return outline;
}

Mask maskOf(const Outline& outline, Region region) {
    // Each side flips the pixels to its right, in the rows that it crosses.
    Mask mask(region);
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        const auto [from, to] =
            std::ranges::minmax(outline[corner], outline[(corner + 1) % outline.size()], {}, &Point::y);
        const int end = std::min(static_cast<int>(std::ceil(to.y)), region.y + region.height);
        for (int y = std::max(static_cast<int>(std::ceil(from.y)), region.y); y < end; ++y) {
            const double crossing = std::lerp(from.x, to.x, (y - from.y) / (to.y - from.y));
            if (const int x = std::max(static_cast<int>(std::ceil(crossing)), region.x);
                region.contains(x, y))
                mask.at(x, y) ^= 1;
        }
    }
    forEachPixel(region, [&](int x, int y) { mask.at(x, y) ^= x > region.x ? mask.at(x - 1, y) : 0; });
    return mask;
}

Mask coverOf(const Outline& outline, Region region) {
    Mask mask = maskOf(outline, region);
    for (const Point corner : outline) {
        const auto x = static_cast<int>(std::lround(corner.x)), y = static_cast<int>(std::lround(corner.y));
        if (region.contains(x, y))
            mask.at(x, y) = 1;
    }
    return mask;
}

} // namespace hololoupe
