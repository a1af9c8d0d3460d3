#include "core/analysis/focus/focus_judge.h"

#include "core/analysis/focus/focus_edge_scores.h"

namespace hololoupe {
namespace {

using math::Tally;

double modulusShare(Tally slopes) {
    return math::firstMean(slopes);
}

double inverseModulusShare(Tally slopes) {
    return 1 / (modulusShare(slopes) + 1e-3);
}

double medianScore(std::vector<double> scores) {
    const auto middle = scores.begin() + std::ssize(scores) / 2;
    std::ranges::nth_element(scores, middle);
    return *middle;
}

class EdgeJudge {
public:
    EdgeJudge(const FocusSubject& subject, FocusPixels pixels)
        : subject_(subject), pixels_(pixels),
          window_(subject.device, subject.wave, subject.recipe, subject.region),
          search_(subject.recipe, subject.wave) {
        if (!subject.recipe.kind().isInline)
            return;
        const bool isFine = pixels == FocusPixels::Fine;
        nearestPeak_ = isFine ? inseparableFields : clutteredFields;
        nearestRival_ = isFine ? clutteredFields : inseparableFields;
        looksAtSensor_ = isFine;
    }

    FocusCandidate run(const Progress& progress) {
        const std::vector<Tally> slopes =
            window_.sweep<math::tallySlopes>(search_.depths(), progress.part(0, 0.6));
        edges_ = scoresOf(slopes, edgeScore);
        outlines_ = scoresOf(slopes, outlineScore);

        FocusCandidate best = byEdges(progress.part(0.6, 0.8));
        // The fringes of an object on the sensor have faint peaks of their own, which no texture should
        // confirm.
        if (best.significance < 8 && (best.isClear() || !isSharpestAtSensor()))
            challengeByTexture(best, progress.part(0.8, 1));
        if (looksAtSensor_ && !best.isClear())
            challengeAtSensor(best, progress.silent());
        return best;
    }

private:
    double fieldsFromSensor(double z) const { return std::abs(search_.inFields(z)); }

    bool isSharpestAtSensor() const {
        double near = 0, far = 0;
        for (std::size_t plane = 0; plane < edges_.size(); ++plane) {
            const double fields = fieldsFromSensor(search_.depths()[plane]);
            if (fields < nearestPeak_)
                near = std::max(near, edges_[plane]);
            else if (fields >= nearestRival_)
                far = std::max(far, edges_[plane]);
        }
        return looksAtSensor_ && near > 2 * far;
    }

    std::vector<RatedPeak> peaksIn(std::span<const double> curve, ScoreNoise noise) const {
        std::vector<RatedPeak> peaks = ratePeaks(search_, curve, rippleOf(noise, subject_, window_));
        std::erase_if(peaks, [&](const RatedPeak& peak) { return fieldsFromSensor(peak.z) < nearestPeak_; });
        return peaks;
    }

    std::vector<RatedPeak> highPeaksIn(std::span<const double> curve, ScoreNoise noise) const {
        std::vector<RatedPeak> peaks = peaksIn(curve, noise);
        double highest = 0;
        for (std::size_t plane = 0; plane < curve.size(); ++plane)
            if (fieldsFromSensor(search_.depths()[plane]) >= nearestRival_)
                highest = std::max(highest, curve[plane]);
        for (const RatedPeak& peak : peaks)
            highest = std::max(highest, peak.height);
        discountLowPeaks(peaks, highest);
        keepBestPeaks(peaks);
        return peaks;
    }

    const std::vector<Tally>& shares(const Progress& progress) {
        if (shares_.empty())
            shares_ = window_.sweep<math::tallyModulusShare>(search_.depths(), progress);
        return shares_;
    }

    /// The edges of the complex wave find any object, but a thick one has them at many depths. Where it
    /// absorbs, its dark outline tells the plane better.
    FocusCandidate byEdges(const Progress& progress) {
        FocusCandidate edges = climbPeaks<math::tallySlopes>(
            window_, search_, edges_, highPeaksIn(edges_, edgeNoise), edgeScore, progress.part(0, 0.5));
        if (edges.significance < faintSignificance || !absorbsAt(window_, edges.z))
            return edges;
        if (window_.isLit())
            return movedTo<math::tallySlopes>(edges, outlines_, outlineScore, outlineNoise,
                                              progress.part(0.5, 1));
        // Openings in a dark mask have no level to clip their caustics at. In focus, their slope is all in
        // the modulus.
        return movedTo<math::tallyModulusShare>(edges,
                                                scoresOf(shares(progress.part(0.5, 0.9)), modulusShare),
                                                modulusShare, shareNoise, progress.part(0.9, 1));
    }

    /// Moves a focus to a peak of another curve that lies close by, if there is one.
    template <auto kernel>
    FocusCandidate movedTo(const FocusCandidate& found, std::span<const double> curve, PlaneScore score,
                           ScoreNoise noise, const Progress& progress) {
        std::vector<RatedPeak> peaks = peaksIn(curve, noise);
        const double fields = search_.inFields(found.z), reach = std::max(0.4 * std::abs(fields), 2.0);
        std::erase_if(peaks, [&](const RatedPeak& peak) {
            return std::abs(search_.inFields(peak.z) - fields) > reach ||
                   peak.significance < faintSignificance;
        });
        if (peaks.empty())
            return found;
        keepBestPeaks(peaks);
        for (RatedPeak& peak : peaks)
            peak.significance = std::max(peak.significance, found.significance);
        return climbPeaks<kernel>(window_, search_, curve, peaks, score, progress);
    }

    /// The edges of a dense specimen are no sparser in focus than out of it. But half of a blurred wave's
    /// slope is in its modulus, and in focus that share rises for a dark specimen and falls for a clear one.
    void challengeByTexture(FocusCandidate& best, const Progress& progress) {
        if (window_.isLit())
            challenge<math::tallySlopes>(best, outlines_, highPeaksIn(outlines_, outlineNoise), outlineScore,
                                         0.7, 0, progress);
        for (const PlaneScore score : {modulusShare, inverseModulusShare}) {
            const std::vector<double> curve = scoresOf(shares(progress), score);
            std::vector<RatedPeak> peaks = peaksIn(curve, shareNoise);
            keepBestPeaks(peaks);
            // The share of a large smooth object swings widely in binned planes, so there it is a last
            // resort.
            if (pixels_ == FocusPixels::Binned)
                for (RatedPeak& peak : peaks)
                    peak.significance = std::min(peak.significance, 7.0);
            challenge<math::tallyModulusShare>(best, curve, peaks, score, 0.8, clearSignificance, progress);
        }
    }

    /// Hot pixels and dirt are sharp at the sensor too, so a peak there counts as no more than just clear.
    void challengeAtSensor(FocusCandidate& best, const Progress& progress) {
        std::vector<RatedPeak> peaks = ratePeaks(search_, edges_, rippleOf(edgeNoise, subject_, window_));
        std::erase_if(peaks, [&](const RatedPeak& peak) {
            return fieldsFromSensor(peak.z) >= nearestPeak_ || peak.significance < clearSignificance;
        });
        for (RatedPeak& peak : peaks)
            peak.significance = clearSignificance;
        challenge<math::tallySlopes>(best, edges_, peaks, edgeScore, 1, 0, progress);
    }

    /// Replaces the best focus by a curve's, if `trust` times its significance is more and reaches `least`.
    template <auto kernel>
    void challenge(FocusCandidate& best, std::span<const double> curve, std::vector<RatedPeak> peaks,
                   PlaneScore score, double trust, double least, const Progress& progress) {
        for (RatedPeak& peak : peaks)
            peak.significance *= trust;
        std::erase_if(peaks, [&](const RatedPeak& peak) {
            return peak.significance <= best.significance || peak.significance < least;
        });
        if (!peaks.empty())
            best = climbPeaks<kernel>(window_, search_, curve, peaks, score, progress.silent());
    }

    const FocusSubject& subject_;
    FocusPixels pixels_;
    FocusWindow window_;
    DepthSearch search_;
    /// In depths of field from the sensor: where peaks begin to count, and where other planes begin to
    /// outshine them.
    double nearestPeak_ = 0, nearestRival_ = 0;
    bool looksAtSensor_ = false;
    std::vector<double> edges_, outlines_;
    std::vector<Tally> shares_;
};

} // namespace

std::optional<FocusCandidate> focusOnClearObject(const FocusSubject& subject, const Progress& progress) {
    constexpr double largestClearShare = 0.27, leastLightLeft = 0.3, leastFall = 1.25;
    if (!subject.wave.isComplex || subject.recipe.kind().isInline)
        return std::nullopt;
    // The modulus is even only if the lighting and the wave's low frequencies are left as they are.
    FocusWindow window(subject.device, subject.wave, subject.recipe, subject.region,
                       {.evensLighting = false});
    const DepthSearch search(subject.recipe, subject.wave);
    const auto tallies = window.sweep<math::tallyModulusShare>(search.depths(), progress.part(0, 0.8));

    // A far plane that most of the light has left has a share that means nothing.
    std::vector<double> shares = scoresOf(tallies, modulusShare);
    const double usualShare = medianScore(shares);
    const double usualLight =
        medianScore(scoresOf(tallies, [](Tally slopes) { return double{slopes.weight}; }));
    for (std::size_t plane = 0; plane < shares.size(); ++plane)
        if (tallies[plane].weight < leastLightLeft * usualLight)
            shares[plane] = usualShare;

    const auto lowest = std::ranges::min_element(shares);
    const double rim = std::min(
        {usualShare, *std::max_element(shares.begin(), lowest + 1), *std::max_element(lowest, shares.end())});
    // A dark grating also turns into a pure phase in some planes, but its own plane is purer still.
    const bool isPurest = *lowest < 1.05 - std::ranges::max(shares);
    // In a dark field, it is the far planes of any object that are all phase.
    if (!window.isLit() && std::ranges::max(shares) > 0.9)
        return std::nullopt;
    if (!(*lowest < largestClearShare && rim > leastFall * *lowest && isPurest))
        return std::nullopt;

    const auto plane = static_cast<std::size_t>(lowest - shares.begin());
    const double z = search.depths()[plane];
    const double significance = std::log(rim / (*lowest + 1e-3)) / rippleOf(shareNoise, subject, window)(z);
    const PlaneScore phaseShare = [](Tally slopes) { return 1 - modulusShare(slopes); };
    const FocusCandidate candidate = climbPeaks<math::tallyModulusShare>(
        window, search, scoresOf(tallies, phaseShare), {{plane, z, 1 - *lowest, significance}}, phaseShare,
        progress.part(0.8, 1));
    return candidate.isSettled() ? std::optional(candidate) : std::nullopt;
}

FocusCandidate focusOnEdgesOrTexture(const FocusSubject& subject, FocusPixels pixels,
                                     const Progress& progress) {
    return EdgeJudge(subject, pixels).run(progress);
}

FocusCandidate focusByNamedMetric(const FocusSubject& subject, FocusMetric metric, const Progress& progress) {
    FocusWindow window(subject.device, subject.wave, subject.recipe, subject.region);
    const DepthSearch search(subject.recipe, subject.wave);
    return withNamedMetric(
        metric, [&]<auto kernel>(PlaneScore score) {
            const std::vector<double> curve =
                scoresOf(window.sweep<kernel>(search.depths(), progress.part(0, 0.8)), score);
            std::vector<RatedPeak> peaks = ratePeaks(search, curve, rippleOf(shareNoise, subject, window));
            std::erase_if(peaks, [&](const RatedPeak& peak) {
                const bool standsOut = peak.significance >= sureSignificance &&
                                       std::abs(search.inFields(peak.z)) >= inseparableFields;
                return !search.canHoldObject(peak.z) && !standsOut;
            });
            keepHighestPeaks(peaks);
            return climbPeaks<kernel>(window, search, curve, peaks, score, progress.part(0.8, 1));
        });
}

} // namespace hololoupe
