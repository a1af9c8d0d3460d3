#include "core/analysis/focus/depth_search.h"

#include "core/recipe/depths.h"

#include <cmath>

namespace hololoupe {

DepthSearch::DepthSearch(const Recipe& recipe, const Wave& wave)
    : DepthSearch(recipe, wave,
                  recipe.planes ? evenDepths(recipe, wave.size)
                                : searchDepths(recipe.optics, depthRangeOf(recipe, wave.size))) {}

DepthSearch::DepthSearch(const Recipe& recipe, const Wave& wave, std::vector<double> depths)
    : depths_(std::move(depths)), optics_(recipe.optics), depthOfField_(depthOfField(recipe.optics)),
      isMirrored_(!wave.isComplex) {
    // Close to an in-line hologram its own noise and fringes are sharp, and each object lies on its twin.
    const double cluttered = clutteredFields * depthOfField_;
    if (recipe.kind().isInline && std::max(-depths_.front(), depths_.back()) > 4 * cluttered)
        nearest_ = cluttered;
}

double DepthSearch::inFields(double z) const {
    return optics_.planeWaveDepth(z) / depthOfField_;
}

bool DepthSearch::isTwin(double z) const {
    return isMirrored_ && z < 0 && -z <= depths_.back();
}

bool DepthSearch::canHoldObject(double z) const {
    return std::abs(z) >= nearest_ && !isTwin(z);
}

std::vector<std::size_t> DepthSearch::peaksOf(std::span<const double> curve) const {
    std::vector<std::size_t> peaks;
    for (std::size_t plane = 0; plane < curve.size(); ++plane) {
        const double before = curve[plane > 0 ? plane - 1 : 0];
        const double after = curve[std::min(plane + 1, curve.size() - 1)];
        if (curve[plane] >= std::max(before, after) && canHoldObject(depths_[plane]))
            peaks.push_back(plane);
    }
    if (peaks.empty())
        peaks.push_back(std::ranges::max_element(curve) - curve.begin());
    std::ranges::stable_sort(peaks, std::greater(), [&](std::size_t plane) { return curve[plane]; });
    return peaks;
}

std::pair<std::size_t, std::size_t> DepthSearch::planesAround(std::size_t plane) const {
    const double z = optics_.planeWaveDepth(depths_[plane]),
                 reach = std::max(std::abs(z) / 4, 6 * depthOfField_);
    const auto inPlaneWave = [this](double depth) { return optics_.planeWaveDepth(depth); };
    const std::size_t first = std::ranges::lower_bound(depths_, z - reach, {}, inPlaneWave) - depths_.begin();
    const std::size_t end = std::ranges::upper_bound(depths_, z + reach, {}, inPlaneWave) - depths_.begin();
    return {std::min(first, plane > 0 ? plane - 1 : 0), std::max(end, std::min(plane + 2, depths_.size()))};
}

double DepthSearch::prominenceOf(std::span<const double> curve, std::size_t peak) const {
    const auto [first, end] = planesAround(peak);
    double valley = 0;
    for (const auto side : {curve.subspan(first, peak - first), curve.subspan(peak + 1, end - peak - 1)})
        if (!side.empty())
            valley = std::max(valley, std::ranges::min(side));
    return valley > 0 ? curve[peak] / valley : 1;
}

FocusScore DepthSearch::refine(std::span<const std::size_t> planes, const Scorer& scorer,
                               const Progress& progress) const {
    struct Probe {
        double z, step;
    };
    const auto bestAround = [&](const std::vector<Probe>& centres, const Progress& part) {
        std::vector<double> depths, steps;
        for (const Probe centre : centres) {
            for (const int quarters : {0, -1, 1, -2, 2, -3, 3}) { // A tie stays in the middle.
                const double z = centre.z + quarters * centre.step / 4;
                if (z >= depths_.front() && z <= depths_.back()) {
                    depths.push_back(z);
                    steps.push_back(centre.step / 4);
                }
            }
        }
        const std::vector<double> scores = scorer(depths, part);
        const auto best = std::ranges::max_element(scores) - scores.begin();
        return std::pair(Probe{depths[best], steps[best]}, scores[best]);
    };

    std::vector<Probe> centres;
    for (const std::size_t plane : planes) {
        const std::size_t next = std::max<std::size_t>(plane, 1);
        centres.push_back({depths_[plane], depths_[next] - depths_[next - 1]});
    }
    const Probe rough = bestAround(centres, progress.part(0, 0.7)).first;
    const auto [fine, score] = bestAround({rough}, progress.part(0.7, 1));
    return {fine.z, score};
}

FocusCandidate DepthSearch::candidateAt(FocusScore best, std::span<const double> curve,
                                        double significance) const {
    FocusCandidate candidate{.z = best.z, .significance = significance};
    std::vector<FocusScore>& scores = candidate.curve;
    for (std::size_t plane = 0; plane < curve.size(); ++plane)
        if (depths_[plane] != best.z)
            scores.push_back({depths_[plane], curve[plane]});
    scores.insert(std::ranges::lower_bound(scores, best.z, {}, &FocusScore::z), best);

    // An end that scores nearly as well as an unclear peak may be rising to something better.
    const auto isBest = [&](std::size_t end, std::size_t inner) {
        return std::abs(best.z - depths_[end]) < std::abs(depths_[inner] - depths_[end]) ||
               (!candidate.isClear() && canHoldObject(depths_[end]) && curve[end] > 0.9 * best.score);
    };
    candidate.atEdge = isBest(0, 1) || isBest(curve.size() - 1, curve.size() - 2);
    return candidate;
}

} // namespace hololoupe
