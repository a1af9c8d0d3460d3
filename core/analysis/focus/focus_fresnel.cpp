#include "core/analysis/focus/focus_fresnel.h"

#include "core/analysis/focus/focus_scores.h"
#include "core/analysis/focus/fresnel_window.h"
#include "core/recipe/depths.h"
#include "core/recipe/scale.h"

namespace hololoupe {
namespace {

/// The planes on either side of a peak that its slopes cover.
constexpr int fresnelPeakReach = 12;

/// A pixel of a Fresnel plane stands for the same direction at every depth, so an object keeps its size in
/// all of them. A point blurs by the change in how many pixels the sensor itself covers, and this scale
/// steps through that number.
class SensorWidths {
public:
    SensorWidths(const Optics& optics, Size size)
        : optics_(optics), atOneMetre_(std::max(size.width, size.height) * criticalDepth(optics, size)) {}

    double depthAt(double width) const { return optics_.trueDepth(atOneMetre_ / width); }

    /// Both ends lie on one side of the hologram. The steps are 3 pixels, or 4% where that is more.
    std::vector<double> depthsIn(DepthRange range) const {
        constexpr double step = 0.04, knee = 3 / step;
        const auto stretched = [&](double z) {
            return std::asinh(atOneMetre_ / optics_.planeWaveDepth(z) / knee);
        };
        const double start = stretched(range.from), end = stretched(range.to);
        const int steps = std::max(static_cast<int>(std::ceil((start - end) / step)), 16);
        std::vector<double> depths{range.from};
        for (int plane = 1; plane < steps; ++plane)
            depths.push_back(depthAt(knee * std::sinh(std::lerp(start, end, 1.0 * plane / steps))));
        depths.push_back(range.to);
        return depths;
    }

private:
    Optics optics_;
    double atOneMetre_;
};

/// The parts of the range, before and behind the hologram, in which the transform is sampled well enough.
std::vector<DepthRange> fresnelStretchesOf(const FocusSubject& subject, bool looksBeyondRange) {
    const Recipe& recipe = subject.recipe;
    const Size size = subject.wave.size;
    DepthRange range = depthRangeOf(recipe, size);
    const double critical = recipe.optics.trueDepth(criticalDepth(recipe.optics, size));
    // Where the sensor covers fewer pixels than one cell of averaged speckle, nothing goes out of focus.
    const double farthest =
        std::min(SensorWidths(recipe.optics, size).depthAt(2 * HL_SPECKLE_STEP), farthestPlane);
    if (looksBeyondRange) {
        range = {range.from < -critical ? std::min(range.from, -farthest) : 0,
                 range.to > critical ? std::max(range.to, farthest) : 0};
    }
    std::vector<DepthRange> stretches;
    if (range.from < -critical && (subject.wave.isComplex || range.to < -range.from))
        stretches.push_back({range.from, std::min(range.to, -critical / 2)});
    if (range.to > critical)
        stretches.push_back({std::max(range.from, critical / 2), range.to});
    return stretches;
}

double speckledOutlineScore(math::Tally slopes) {
    return std::sqrt(double{slopes.first});
}

/// A rough object has no smooth wave, and only its outline tells. The score drifts with depth, since what is
/// left of the sensor's and the sideband's outlines sharpens towards the ends. The ends of the search
/// therefore never count. Its peaks are broad, so it runs beyond the range that is `wanted`, to see both of
/// their slopes.
FocusCandidate focusOnSpeckledOutline(FresnelWindow& window, const DepthSearch& search, DepthRange wanted,
                                      const Progress& progress) {
    const auto tallies = window.sweep<math::tallySlopes>(search.depths(), progress.part(0, 0.85));
    // The fewer cells hold the light, the more the score ripples by chance.
    std::vector<double> ripples = scoresOf(tallies, [](math::Tally slopes) {
        return std::hypot(0.02, std::sqrt(double{slopes.first}) / (slopes.weight + 1e-20));
    });
    const auto usual = ripples.begin() + std::ssize(ripples) / 4;
    std::ranges::nth_element(ripples, usual);

    const std::vector<double> curve = scoresOf(tallies, speckledOutlineScore);
    std::vector<RatedPeak> peaks = ratePeaks(
        search, curve, [&](double) { return *usual; }, fresnelPeakReach);
    std::erase_if(peaks,
                  [&](const RatedPeak& peak) { return peak.plane == 0 || peak.plane + 1 == curve.size(); });
    const auto merit = [&](const RatedPeak& peak) {
        return std::pair(peak.z >= wanted.from && peak.z <= wanted.to &&
                             peak.significance >= clearSignificance,
                         peak.significance);
    };
    if (!peaks.empty())
        peaks = {std::ranges::max(peaks, {}, merit)};
    FocusCandidate found = climbPeaks<math::tallySlopes>(window, search, curve, peaks, speckledOutlineScore,
                                                         progress.part(0.85, 1));
    const double inside = std::clamp(found.z, wanted.from, wanted.to);
    found.atEdge = found.atEdge || inside != found.z;
    found.z = inside;
    return found;
}

FocusCandidate focusSpeckleByMetric(FresnelWindow& window, const DepthSearch& search, FocusMetric metric,
                                    const Progress& progress) {
    return withNamedMetric(
        metric, [&]<auto kernel>(PlaneScore score) {
            const std::vector<double> curve =
                scoresOf(window.sweep<kernel>(search.depths(), progress.part(0, 0.8)), score);
            std::vector<RatedPeak> peaks = ratePeaks(
                search, curve, [](double) { return 0.02; }, fresnelPeakReach);
            keepHighestPeaks(peaks);
            return climbPeaks<kernel>(window, search, curve, peaks, score, progress.part(0.8, 1));
        });
}

} // namespace

double speckledSharpnessAt(const FocusSubject& subject, double z) {
    Recipe fresnel = subject.recipe;
    fresnel.propagator = Propagator::Fresnel;
    FresnelWindow window(subject.device, subject.wave, fresnel, subject.region);
    return speckledOutlineScore(window.sweep<math::tallySlopes>({&z, 1}, {}).front());
}

std::optional<FocusCandidate> focusInFresnelPlanes(const FocusSubject& subject, FocusMetric metric,
                                                   const Progress& progress) {
    FocusSubject fresnel = subject;
    Recipe& recipe = fresnel.recipe;
    recipe.propagator = Propagator::Fresnel;
    const std::vector<DepthRange> stretches =
        fresnelStretchesOf(fresnel, !recipe.depthRange || (metric == FocusMetric::Auto && !recipe.planes));
    if (stretches.empty())
        return std::nullopt;

    FresnelWindow window(subject.device, subject.wave, recipe, subject.region);
    std::optional<FocusCandidate> best;
    std::vector<FocusScore> curve;
    const auto count = static_cast<double>(stretches.size());
    for (int index = 0; index < std::ssize(stretches); ++index) {
        recipe.depthRange = stretches[index];
        const DepthSearch search(
            recipe, subject.wave,
            recipe.planes ? evenDepths(recipe, subject.wave.size)
                          : SensorWidths(recipe.optics, subject.wave.size).depthsIn(stretches[index]));
        const Progress part = progress.part(index / count, (index + 1) / count);
        FocusCandidate found =
            metric == FocusMetric::Auto
                ? focusOnSpeckledOutline(window, search, subject.recipe.depthRange.value_or(stretches[index]),
                                         part)
                : focusSpeckleByMetric(window, search, metric, part);
        curve.insert(curve.end(), found.curve.begin(), found.curve.end());
        if (!best || std::pair(found.isSettled(), found.significance) >=
                         std::pair(best->isSettled(), best->significance))
            best = std::move(found);
    }
    if (best)
        best->curve = std::move(curve);
    return best;
}

} // namespace hololoupe
