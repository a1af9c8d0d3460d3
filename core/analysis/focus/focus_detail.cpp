#include "core/analysis/focus/focus_detail.h"

#include "core/analysis/focus/focus_edge_scores.h"
#include "core/recipe/depths.h"

namespace hololoupe {
namespace {

/// In depths of field: a focus nearer than the first is sought again as far as the second.
constexpr double nearFields = 13, nearSearchFields = 16;
/// The mean fourth power of the slope over its squared mean square. Speckle has 1.5, and a lone object far
/// more.
constexpr double largestDenseKurtosis = 4;
constexpr ScoreNoise denseNoise{0.01, 1.5};

/// The outline sharpens the peak of a dark object's edges.
double darkEdgeScore(math::Tally slopes) {
    return std::pow(edgeScore(slopes), 0.8) * std::pow(outlineScore(slopes), 0.2);
}

/// A clear object has an outline in its caustic, and none in its own plane.
double clearEdgeScore(math::Tally slopes) {
    return edgeScore(slopes) * std::sqrt(slopes.first / (slopes.second + 1e-3 * slopes.first + 1e-30));
}

class DetailSearch {
public:
    explicit DetailSearch(const FocusSubject& subject)
        : subject_(subject), range_(depthRangeOf(subject.recipe, subject.wave.size)) {
        const Size size = subject.wave.size;
        run<math::takeRoot>(subject.device, size, math::RootArgs{size.width}, *subject.wave.values,
                            root_.reserve(subject.device, size.area()));
        subject_.wave = {&root_, size, false, newStamp()};
    }

    std::optional<FocusCandidate> nearSensor(const FocusCandidate& found, const Progress& progress) const {
        constexpr int planes = 49;
        const Optics& optics = subject_.recipe.optics;
        const double farthest =
            std::min(optics.trueDepth(nearSearchFields * depthOfField(optics)), range_.to);
        const double nearest = std::max(range_.from, 0.0);
        if (nearest >= farthest)
            return std::nullopt;
        const DepthSearch search = searchOf({nearest, farthest}, planes);
        FocusWindow window = windowWith({.smoothsNoise = false});
        const auto slopes = window.sweep<math::tallySlopes>(search.depths(), progress.part(0, 0.8));
        const std::vector<double> edges = scoresOf(slopes, edgeScore);
        const double sharpest = search.depths()[std::ranges::max_element(edges) - edges.begin()];
        const PlaneScore score = absorbsAt(window, sharpest) ? darkEdgeScore : clearEdgeScore;

        const std::vector<double> curve = scoresOf(slopes, score);
        std::vector<RatedPeak> peaks = ratePeaks(search, curve, rippleOf(edgeNoise, subject_, window));
        // Noise, hot pixels and dirt are sharp at the sensor, so the planes there need an earlier, clear
        // peak.
        const double nearestPeak = !found.isClear()                               ? inseparableFields
                                   : search.inFields(found.z) < inseparableFields ? 0
                                                                                  : 0.5;
        std::erase_if(peaks, [&](const RatedPeak& peak) {
            return peak.plane + 1 == planes || search.inFields(peak.z) < nearestPeak;
        });
        discountLowPeaks(peaks, std::ranges::max(std::span(curve).subspan(planes / 10)));
        keepHighestPeaks(peaks);
        if (peaks.empty() || peaks.front().significance < (found.isClear() ? 1 : clearSignificance))
            return std::nullopt;
        return climbPeaks<math::tallySlopes>(window, search, curve, {peaks.front()}, score,
                                             progress.part(0.8, 1));
    }

    /// The edges of a dense specimen are brighter than its mean level too, so nothing is clipped.
    std::optional<FocusCandidate> inDenseSpecimen(const FocusCandidate& found,
                                                  const Progress& progress) const {
        FocusWindow window = windowWith({.smoothsNoise = false, .clipsCaustics = false});
        FocusWindow smoothed = windowWith({.clipsCaustics = false});
        const math::Tally slopes = smoothed.sweep<math::tallySlopes>({&found.z, 1}, {}).front();
        const auto pixels = static_cast<double>(subject_.region.size().area());
        if (!(slopes.first * pixels < largestDenseKurtosis * slopes.weight * slopes.weight))
            return std::nullopt;

        const Optics& optics = subject_.recipe.optics;
        DepthRange range{std::max(range_.from, optics.trueDepth(clutteredFields * depthOfField(optics))),
                         range_.to};
        // Near a peak that other scores have found, a faint one is enough.
        const bool hasHint = found.significance >= faintSignificance && !found.atEdge;
        if (hasHint)
            range = {std::max(range.from, optics.trueDepth(0.6 * optics.planeWaveDepth(found.z))),
                     std::min(range.to, optics.trueDepth(1.5 * optics.planeWaveDepth(found.z)))};
        if (range.from >= range.to)
            return std::nullopt;
        const DepthSearch search(subject_.recipe, subject_.wave, searchDepths(optics, range, 0.02));
        const std::vector<double> curve =
            scoresOf(window.sweep<math::tallySlopes>(search.depths(), progress.part(0, 0.8)), edgeScore);
        std::vector<RatedPeak> peaks = ratePeaks(search, curve, rippleOf(denseNoise, subject_, window));
        std::erase_if(peaks, [&](const RatedPeak& peak) {
            return peak.plane == 0 || peak.plane + 1 == curve.size() ||
                   peak.significance < (hasHint ? 2 : clearSignificance);
        });
        if (peaks.empty())
            return std::nullopt;
        return climbPeaks<math::tallySlopes>(window, search, curve,
                                             {std::ranges::max(peaks, {}, &RatedPeak::significance)},
                                             edgeScore, progress.part(0.8, 1));
    }

private:
    FocusWindow windowWith(FocusFilter filters) const {
        return {subject_.device, subject_.wave, subject_.recipe, subject_.region, filters};
    }

    DepthSearch searchOf(DepthRange range, int planes) const {
        Recipe even = subject_.recipe;
        even.depthRange = range;
        even.planes = planes;
        return {even, subject_.wave};
    }

    FocusSubject subject_;
    DepthRange range_;
    Buffer<float> root_;
};

/// The closer look covers only a part of the range, so its depth goes into the curve of the whole.
FocusCandidate withDepthOf(FocusCandidate found, const FocusCandidate& closer) {
    const double score = std::ranges::lower_bound(found.curve, found.z, {}, &FocusScore::z)->score;
    std::erase_if(found.curve, [&](FocusScore point) { return point.z == closer.z; });
    found.curve.insert(std::ranges::lower_bound(found.curve, closer.z, {}, &FocusScore::z),
                       {closer.z, score});
    return {closer.z, std::max(found.significance, closer.significance), found.atEdge && closer.atEdge,
            std::move(found.curve)};
}

} // namespace

FocusCandidate focusOnFinestDetail(const FocusSubject& subject, FocusCandidate found,
                                   const Progress& progress) {
    if (subject.wave.isComplex || !subject.recipe.kind().isInline || (found.z < 0 && found.isClear()))
        return found;
    const Optics& optics = subject.recipe.optics;
    const bool isNear = optics.planeWaveDepth(found.z) < nearFields * depthOfField(optics);
    const DetailSearch search(subject);
    std::optional<FocusCandidate> closer;
    if (isNear || !found.isClear())
        closer = search.nearSensor(found, progress.part(0, 0.3));
    if (!closer)
        closer = search.inDenseSpecimen(found, progress.part(0.3, 1));
    return closer ? withDepthOf(std::move(found), *closer) : found;
}

} // namespace hololoupe
