#include "core/analysis/tracks/tracks.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace hololoupe {
namespace {

double squaredStep(const Detection& from, const Detection& to) {
    const double dx = to.x - from.x, dy = to.y - from.y, dz = to.z - from.z;
    return dx * dx + dy * dy + dz * dz;
}

int framesSpannedBy(const Track& track) {
    return track.points.empty() ? 0 : track.points.back().frame - track.points.front().frame;
}

} // namespace

double Track::pathLength() const {
    double length = 0;
    for (std::size_t index = 1; index < points.size(); ++index)
        length += std::sqrt(squaredStep(points[index - 1], points[index]));
    return length;
}

double Track::speed() const {
    const int frames = framesSpannedBy(*this);
    return frames > 0 ? pathLength() / frames : NAN;
}

std::vector<Track::Displacement> Track::meanSquaredDisplacement(int longestLag) const {
    std::vector<Displacement> byLag(std::max(std::min(longestLag, framesSpannedBy(*this)), 0) + 1);
    for (auto from = points.begin(); from != points.end(); ++from)
        for (auto to = from + 1; to != points.end() && to->frame - from->frame <= longestLag; ++to) {
            const int lag = to->frame - from->frame;
            byLag[lag] = {lag, byLag[lag].meanSquare + squaredStep(*from, *to), byLag[lag].pairs + 1};
        }
    std::erase_if(byLag, [](const Displacement& displacement) { return displacement.lag == 0; });
    for (Displacement& displacement : byLag)
        displacement.meanSquare /= displacement.pairs;
    return byLag;
}

std::vector<Track> tracksOf(std::span<const Detection> detections) {
    std::map<int, std::vector<Detection>> pointsByNumber;
    for (const Detection& detection : detections)
        if (detection.track)
            pointsByNumber[*detection.track].push_back(detection);

    std::vector<Track> tracks;
    tracks.reserve(pointsByNumber.size());
    for (auto& [number, points] : pointsByNumber) {
        std::ranges::stable_sort(points, {}, &Detection::frame);
        tracks.push_back({number, std::move(points)});
    }
    return tracks;
}

} // namespace hololoupe
