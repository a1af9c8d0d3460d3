#include "core/analysis/focus/focus_angular.h"

#include "core/analysis/focus/focus_detail.h"
#include "core/analysis/focus/focus_judge.h"
#include "core/analysis/focus/focus_rings.h"
#include "core/recipe/depths.h"
#include "kernels/api/launch.h"

#include <cmath>

namespace hololoupe {
namespace {

/// Binning hides the noise and the dust that outshine a far object, and makes a long sweep cheap.
constexpr int coarseBinning = 4;
/// A second opinion must be this many times more significant to replace the first.
constexpr double leastGain = 1.15;

/// A subject with fewer, larger pixels. It owns the smaller wave.
class BinnedSubject {
public:
    BinnedSubject(const FocusSubject& fine, int factor) : subject_(fine), factor_(factor) {
        const Size size{fine.wave.size.width / factor, fine.wave.size.height / factor};
        subject_.wave = {&values_, size, fine.wave.isComplex, newStamp()};
        run<math::binWave>(fine.device, size,
                           math::BinArgs{fine.wave.size.width, size.width, factor, fine.wave.isComplex},
                           *fine.wave.values, values_.reserve(fine.device, subject_.wave.floatCount()));
        subject_.recipe.optics.magnification /= factor;
        const auto [x, y, width, height] = fine.region;
        subject_.region = {x / factor, y / factor, width / factor, height / factor};
    }
    BinnedSubject(const BinnedSubject&) = delete;
    BinnedSubject& operator=(const BinnedSubject&) = delete;

    int factor() const { return factor_; }
    const FocusSubject& subject() const { return subject_; }
    FocusSubject over(DepthRange range) const {
        FocusSubject ranged = subject_;
        ranged.recipe.depthRange = range;
        return ranged;
    }

private:
    Buffer<float> values_;
    FocusSubject subject_;
    int factor_;
};

int shorterSideOf(Region region) {
    return std::min(region.width, region.height);
}

/// The weight sums the squared slope of a complex wave, and the first sum that of its modulus.
math::Tally slopesOf(Device& device, const Wave& wave) {
    Buffer<math::Tally> tally;
    reduce<math::tallyModulusShare>(
        device, {wave.size.width - 2, wave.size.height - 2}, {tally.reserve(device, 1)},
        math::ScoreArgs{.stride = wave.size.width, .left = 1, .top = 1}, recast<math::Complex>(*wave.values));
    return tally.download(device, 1).front();
}

/// An off-axis wave has less detail than its pixels could hold. This bins a large one for as long as most of
/// its slope survives, and gives null where that is not at all.
std::unique_ptr<BinnedSubject> withoutSparePixels(const FocusSubject& subject) {
    constexpr int leastSide = 256;
    constexpr double leastSlopeKept = 0.6;
    std::unique_ptr<BinnedSubject> best;
    if (!subject.wave.isComplex || shorterSideOf(subject.region) < 2 * leastSide)
        return best;
    const double slope = slopesOf(subject.device, subject.wave).weight;
    for (int factor = 2; shorterSideOf(subject.region) >= factor * leastSide; factor *= 2) {
        auto binned = std::make_unique<BinnedSubject>(subject, factor);
        if (slopesOf(subject.device, binned->subject().wave).weight < leastSlopeKept * slope)
            break;
        best = std::move(binned);
    }
    return best;
}

/// Demodulation leaves ripples along the image's edges, which are sharp in the plane of the sensor.
Region awayFromEdges(Region region, Size size) {
    const int rim = std::min(std::min(size.width, size.height) / 16, 16);
    const Region inner = region.intersected(Region::whole(size).grown(-rim));
    return 2 * inner.size().area() > region.size().area() ? inner : region;
}

bool depthsAgree(const Optics& optics, double z, double other, double tolerance) {
    return std::abs(optics.planeWaveDepth(z) - optics.planeWaveDepth(other)) <
           std::max(tolerance * std::abs(optics.planeWaveDepth(z)), depthOfField(optics));
}

/// Fine pixels place an object more exactly, so they keep a focus that binned ones only confirm.
void weighCoarse(FocusCandidate& best, FocusCandidate coarse, const Optics& optics) {
    if (!coarse.isClear())
        return;
    if (best.isSettled() && depthsAgree(optics, coarse.z, best.z, 0.15))
        best.significance = std::max(best.significance, coarse.significance);
    else if (coarse.significance > leastGain * best.significance ||
             (best.atEdge && !coarse.atEdge && depthsAgree(optics, coarse.z, best.z, 0.5)))
        best = std::move(coarse);
}

/// The rings outrank a peak, which may be a caustic or a grating's own image. Only an outstanding peak far
/// from them is taken for another object, and kept.
void weighRings(FocusCandidate& best, FocusCandidate rings, const Optics& optics) {
    constexpr double outstandingSignificance = 25;
    if (best.significance >= sureSignificance && depthsAgree(optics, rings.z, best.z, 0.04))
        best.significance = std::max(best.significance, rings.significance);
    else if (best.significance < outstandingSignificance || depthsAgree(optics, rings.z, best.z, 0.35))
        best = std::move(rings);
}

class AngularSearch {
public:
    explicit AngularSearch(const FocusSubject& subject) : fine_(subject) {
        Recipe& recipe = fine_.recipe;
        recipe.propagator = Propagator::Angular;
        usual_ = depthRangeOf(recipe, subject.wave.size);
        widest_ = recipe.depthRange.value_or(widestDepthRange(recipe, subject.wave.size));
        recipe.depthRange = usual_;
    }

    FocusCandidate byNamedMetric(FocusMetric metric, const Progress& progress) const {
        FocusCandidate best = focusByNamedMetric(fine_, metric, progress.part(0, 0.9));
        if (!best.isSettled() && widest_ != usual_ && canBin())
            weighCoarse(best,
                        focusByNamedMetric(BinnedSubject(fine_, coarseBinning).over(widest_), metric,
                                           progress.part(0.9, 1)),
                        optics());
        return best;
    }

    FocusCandidate inIntensity(const Progress& progress) const {
        FocusCandidate best = focusOnEdgesOrTexture(fine_, FocusPixels::Fine, progress.part(0, 0.8));
        if (canBin())
            weighCoarse(best,
                        focusOnEdgesOrTexture(BinnedSubject(fine_, coarseBinning).over(widest_),
                                              FocusPixels::Binned, progress.part(0.8, 0.9)),
                        optics());
        if (std::optional<FocusCandidate> rings = focusBySpectralRings(fine_, widest_)) {
            weighRings(best, std::move(*rings), optics());
            return best;
        }
        return focusOnFinestDetail(fine_, std::move(best), progress.part(0.9, 1));
    }

    FocusCandidate inComplexWave(const Progress& progress) const {
        FocusSubject inner = fine_;
        inner.region = awayFromEdges(fine_.region, fine_.wave.size);
        const std::unique_ptr<BinnedSubject> smaller = withoutSparePixels(inner);
        const FocusSubject& fine = smaller ? smaller->subject() : inner;
        if (std::optional<FocusCandidate> clear = focusOnClearObject(fine, progress.part(0, 0.4)))
            return std::move(*clear);
        FocusCandidate best = focusOnEdgesOrTexture(fine, FocusPixels::Fine, progress.part(0.4, 0.9));
        if (!canBin())
            return best;
        const int fineBinning = smaller ? smaller->factor() : 1;
        const BinnedSubject coarse(inner, std::max(coarseBinning, fineBinning));
        if (fineBinning < coarseBinning)
            weighCoarse(best, inBinnedWave(coarse.over(usual_), progress.part(0.9, 0.95)), optics());
        // A beam that is not quite parallel has a focus of its own far away, which must not outshine an
        // object.
        if (!best.isSettled() && widest_ != usual_)
            weighCoarse(best, inBinnedWave(coarse.over(widest_), progress.part(0.95, 1)), optics());
        return best;
    }

private:
    static FocusCandidate inBinnedWave(const FocusSubject& subject, const Progress& progress) {
        if (std::optional<FocusCandidate> clear = focusOnClearObject(subject, progress.part(0, 0.4)))
            return std::move(*clear);
        return focusOnEdgesOrTexture(subject, FocusPixels::Binned, progress.part(0.4, 1));
    }

    bool canBin() const { return shorterSideOf(fine_.region) >= 10 * coarseBinning; }
    const Optics& optics() const { return fine_.recipe.optics; }

    FocusSubject fine_;
    DepthRange usual_, widest_;
};

} // namespace

FocusCandidate focusInAngularPlanes(const FocusSubject& subject, FocusMetric metric,
                                    const Progress& progress) {
    const AngularSearch search(subject);
    if (metric != FocusMetric::Auto)
        return search.byNamedMetric(metric, progress);
    return subject.recipe.kind().isInline || !subject.wave.isComplex ? search.inIntensity(progress)
                                                                     : search.inComplexWave(progress);
}

double roughnessOf(Device& device, const Wave& wave) {
    if (!wave.isComplex || std::min(wave.size.width, wave.size.height) < 3)
        return 0;
    Buffer<math::Tally> light;
    reduce<math::tallyLighting>(device, wave.size, {light.reserve(device, 1)},
                                math::LightingArgs{.stride = wave.size.width, .isComplex = true},
                                *wave.values);
    return slopesOf(device, wave).first / (light.download(device, 1).front().weight + 1e-20);
}

} // namespace hololoupe
