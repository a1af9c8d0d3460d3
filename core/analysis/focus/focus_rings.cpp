#include "core/analysis/focus/focus_rings.h"

#include "core/analysis/focus/depth_search.h"
#include "core/engine/propagation.h"
#include "kernels/api/launch.h"

#include <cmath>
#include <complex>
#include <numeric>

namespace hololoupe {
namespace {

// In pixels. The middle of a larger region is enough.
constexpr int smallestRingedSide = 64, largestRingedSide = 1024;
/// The contrast that one ring can add at most, so that a few strong rings do not pass for many.
constexpr double ringContrastCap = 0.25;
/// Clear rings reach both of these, and beat those of every other depth by the last.
constexpr double leastRingStrength = 1.8, leastRingAgreement = 3.2, leastRingLead = 1.25;

/// A thin circle of the spectrum.
struct SpectralCircle {
    double lag = 0; ///< One less the cosine of its rays' angle.
    double logPower = 0;
    double bins = 0;
};

/// The middle of the region less its mean, faded out at its edges, in the corner of a square of zeros.
std::vector<math::Complex> fadedPatch(const FocusSubject& subject, Size size, int side) {
    const Region region = subject.region;
    Buffer<float> cut;
    run<math::project>(subject.device, size,
                       math::ProjectArgs{.stride = subject.wave.size.width,
                                         .left = region.x + (region.width - size.width) / 2,
                                         .top = region.y + (region.height - size.height) / 2,
                                         .width = size.width,
                                         .isComplex = subject.wave.isComplex,
                                         .projection = math::ProjectReal},
                       *subject.wave.values, cut.reserve(subject.device, size.area()));
    const std::vector<float> values = cut.download(subject.device, size.area());
    const auto mean = static_cast<float>(std::accumulate(values.begin(), values.end(), 0.0) /
                                         static_cast<double>(size.area()));
    const auto fade = [](int at, int length) {
        return math::smoothRamp(8.0f * static_cast<float>(std::min(at, length - 1 - at)) /
                                static_cast<float>(length));
    };
    std::vector<math::Complex> patch(Size{side, side}.area());
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            patch[y * side + x].re =
                (values[y * size.width + x] - mean) * fade(x, size.width) * fade(y, size.height);
    return patch;
}

/// The circles are half a bin apart, in rising order.
std::vector<SpectralCircle> spectralCirclesOf(const FocusSubject& subject, Size size) {
    Device& device = subject.device;
    const int side = fastLength(std::max(size.width, size.height));
    const Grid grid = Grid::periodic({side, side});
    Buffer<math::Complex> spectrum;
    spectrum.upload(device, fadedPatch(subject, size, side).data(), grid.size.area());
    device.transform(*spectrum, true, grid.size, *spectrum);
    const std::vector<math::Complex> bins = spectrum.download(device, grid.size.area());

    math::Transfer rays =
        withBand(transferTo(grid, subject.recipe.optics, 0), subject.recipe.band, subject.wave.size.width);
    if (device.transposesSpectra())
        rays = transposed(rays);
    const float halfBin = std::min(rays.x.sineStep, rays.y.sineStep) / 2;
    const float steepest = std::min(halfBin * static_cast<float>(side), 0.9f);
    struct Sums {
        double sines = 0, power = 0, bins = 0;
    };
    std::vector<Sums> sums(side + 1);
    // The spectrum of a real patch is symmetric, so half of it tells all.
    for (int y = 0; y <= side / 2; ++y) {
        for (int x = 0; x < side; ++x) {
            const int binX = math::binDistance(x, side);
            const float sine = std::sqrt(math::sineSquared(rays, binX, y));
            if (sine > 0 && sine < steepest && math::inBand(rays, binX, y)) {
                Sums& circle = sums[static_cast<int>(std::rint(sine / halfBin))];
                circle.sines += sine;
                circle.power += math::power(bins[y * side + x]);
                circle.bins += 1;
            }
        }
    }
    std::vector<SpectralCircle> circles;
    for (const auto [sines, power, count] : sums)
        if (count > 0 && power > 0)
            circles.push_back(
                {1 - std::sqrt(1 - std::pow(sines / count, 2)), std::log(power / count), count});
    return circles;
}

/// Weighted sums over the two periods around one ring, from which its contrast and phase follow.
class RingSums {
public:
    void add(double weight, double offset, double logPower, std::complex<double> phasor) {
        weight_ += weight;
        offset_ += weight * offset;
        squaredOffset_ += weight * offset * offset;
        level_ += weight * logPower;
        tilt_ += weight * offset * logPower;
        phasor_ += weight * phasor;
        offsetPhasor_ += weight * offset * phasor;
        levelPhasor_ += weight * logPower * phasor;
    }

    /// The specimen's own spectrum is taken out as a straight line.
    std::complex<double> contrast() const {
        if (weight_ <= 0)
            return 0;
        const double middle = offset_ / weight_;
        const double slope = (tilt_ - middle * level_) / (squaredOffset_ - middle * offset_ + 1e-9);
        const std::complex<double> full =
            (levelPhasor_ - level_ / weight_ * phasor_ - slope * (offsetPhasor_ - middle * phasor_)) /
            weight_;
        return full / std::sqrt(1 + std::norm(full / ringContrastCap));
    }

private:
    double weight_ = 0, offset_ = 0, squaredOffset_ = 0, level_ = 0, tilt_ = 0;
    std::complex<double> phasor_, offsetPhasor_, levelPhasor_;
};

/// How well the rings that one depth would draw fit the spectrum.
struct RingFit {
    double z = 0;
    double strength = 0;  ///< The size of the sum of the rings' contrasts.
    double agreement = 0; ///< That over what random phases would give; at most the root of their number.
};

/// The outer rings may be lost in noise, so the sum ends at the ring where the agreement is best.
RingFit fitRings(std::span<const SpectralCircle> circles, double wavelengths, double largestLag) {
    const int count = static_cast<int>(2 * wavelengths * largestLag);
    std::vector<RingSums> rings(count + 2);
    for (const SpectralCircle& circle : circles) {
        const double turns = 2 * wavelengths * circle.lag;
        const int inner = static_cast<int>(turns);
        if (inner > count)
            break;
        const double offset = turns - inner;
        const math::Complex half = math::phasor(static_cast<float>(offset / 2));
        const std::complex<double> phasor(half.re * half.re - half.im * half.im, 2 * half.re * half.im);
        const double outerShare = (1 - half.re) / 2;
        rings[inner].add(circle.bins * (1 - outerShare), offset, circle.logPower, phasor);
        rings[inner + 1].add(circle.bins * outerShare, offset - 1, circle.logPower, phasor);
    }
    RingFit best;
    std::complex<double> sum;
    double squares = 1e-9;
    for (int ring = 1; ring <= count; ++ring) {
        const std::complex<double> contrast = rings[ring].contrast();
        sum += contrast;
        squares += std::norm(contrast);
        if (const double agreement = std::sqrt(std::norm(sum) / squares); agreement > best.agreement)
            best = {.strength = agreement * std::sqrt(squares), .agreement = agreement};
    }
    return best;
}

/// Tries every depth that draws enough rings to agree, in steps that move the outermost by a quarter turn.
std::vector<RingFit> fitAllDepths(std::span<const SpectralCircle> circles, const Optics& optics, Size size) {
    const double leastRings = leastRingAgreement * leastRingAgreement, wavelength = optics.mediumWavelength();
    // Rays that move further sideways than this draw rings that the patch is too small to resolve.
    const double longestShift = 0.4 * std::min(size.width, size.height) * optics.pitch();
    std::vector<RingFit> fits;
    for (double z = leastRings * wavelength / (2 * circles.back().lag);;) {
        const double lag = std::min(circles.back().lag, 1 - z / std::hypot(z, longestShift));
        if (!(2 * z / wavelength * lag > leastRings - 1))
            return fits;
        fits.push_back(fitRings(circles, z / wavelength, lag));
        fits.back().z = z;
        z += wavelength / (8 * lag);
    }
}

} // namespace

std::optional<FocusCandidate> focusBySpectralRings(const FocusSubject& subject, DepthRange range) {
    const Size size{std::min(subject.region.width, largestRingedSide),
                    std::min(subject.region.height, largestRingedSide)};
    if (std::min(size.width, size.height) < smallestRingedSide)
        return std::nullopt;
    const std::vector<SpectralCircle> circles = spectralCirclesOf(subject, size);
    if (circles.empty() || !(circles.back().lag > 0))
        return std::nullopt;
    const Optics& optics = subject.recipe.optics;
    const std::vector<RingFit> fits = fitAllDepths(circles, optics, size);
    if (fits.empty())
        return std::nullopt;

    const auto strengthOf = [](const RingFit& fit) {
        return fit.strength * std::min(fit.agreement / leastRingAgreement, 1.0);
    };
    const RingFit best = std::ranges::max(fits, {}, strengthOf);
    const bool hasRival = std::ranges::any_of(fits, [&](const RingFit& fit) {
        return std::abs(fit.z / best.z - 1) > 0.15 && leastRingLead * strengthOf(fit) > best.strength;
    });
    double z = optics.trueDepth(best.z);
    if (z > range.to && optics.sourceDistance == 0)
        z = -z;
    if (best.strength < leastRingStrength || best.agreement < leastRingAgreement || hasRival ||
        z < range.from || z > range.to)
        return std::nullopt;

    // The curve has the planes of a sweep, each with the best of the depths that lie nearest to it.
    Recipe ranged = subject.recipe;
    ranged.depthRange = range;
    const DepthSearch search(ranged, subject.wave);
    const std::vector<double>& depths = search.depths();
    std::vector<double> curve(depths.size());
    for (const RingFit& fit : fits) {
        const double at = std::copysign(optics.trueDepth(fit.z), z);
        const auto after = std::ranges::lower_bound(depths, at);
        if (after == depths.begin() || after == depths.end())
            continue;
        double& score = curve[after - depths.begin() - (at - after[-1] < *after - at ? 1 : 0)];
        score = std::max(score, 0.999 * strengthOf(fit));
    }
    FocusCandidate candidate =
        search.candidateAt({z, best.strength}, curve, sureSignificance * best.strength / leastRingStrength);
    candidate.atEdge = false; // The rings were tried beyond the range too.
    return candidate;
}

} // namespace hololoupe
