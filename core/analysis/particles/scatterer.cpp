#include "core/analysis/particles/scatterer.h"

#include <cmath>

#include "kernels/math/misfit.h"

namespace hololoupe {
namespace {

/// The overlap of two Gaussians is only a guide to that of two objects.
constexpr double blurSafety = 2;
/// How much of an object an ellipse may miss: less than this is not worth another part.
constexpr double flawShare = 0.1;
/// A part that is weaker than this share of another's blur only mends that.
constexpr double ghostShare = 0.4;

constexpr double leastRecordedShare = 0.05;

double varianceOf(const Scatterer& part, const CoarseGrid& grid) {
    return std::pow(sigmaPerRadius, 2) * (part.shape.xx + part.shape.yy) / 2 + grid.blurAt(part.z);
}

/// The score that the blur of `source` and of its twin gives to a filter for `place`.
double blurOf(const Scatterer& source, const Scatterer& place, const CoarseGrid& grid) {
    const double first = varianceOf(source, grid), second = varianceOf(place, grid), both = first + second;
    const double apart = std::pow(source.x - place.x, 2) + std::pow(source.y - place.y, 2);
    const auto overlapAt = [&](double defocus) {
        const double spread = 1 + std::pow(defocus / grid.focalDepth(both), 2);
        // Sharp edges give longer tails than a Gaussian has.
        const double tail = 1 + apart / (4 * both * spread);
        return 2 * std::sqrt(first * second / spread) / (both * tail * tail);
    };
    // Of an object beyond the edge only an arc is recorded, which fixes its place and its wave poorly.
    return source.score / source.recorded * (overlapAt(source.z - place.z) + overlapAt(source.z + place.z));
}

double blurOfAll(const std::vector<Scatterer>& sources, const Scatterer& place, const CoarseGrid& grid) {
    double power = 0;
    for (const Scatterer& source : sources)
        power += std::pow(blurOf(source, place, grid), 2);
    return std::sqrt(power);
}

bool touches(const Scatterer& a, const Scatterer& b, Smear smear, const CoarseGrid& grid) {
    const double dx = a.x - b.x, dy = a.y - b.y, apart = std::sqrt(dx * dx + dy * dy) + 1e-9;
    const double reach = a.shape.extentAlong(dx / apart, dy / apart) +
                         b.shape.extentAlong(dx / apart, dy / apart) + 2 * std::sqrt(grid.blurAt(a.z));
    return apart < reach + smear.sideways &&
           std::abs(a.z - b.z) < smear.depth + grid.focalDepth(varianceOf(a, grid) + varianceOf(b, grid));
}

/// The ellipse with the centre and the second moments of both, each weighted by its power.
Scatterer joined(const Scatterer& a, const Scatterer& b) {
    const double score = std::hypot(a.score, b.score), t = std::pow(b.score / score, 2);
    const double dx = b.x - a.x, dy = b.y - a.y, spread = 4 * t * (1 - t);
    return {.x = a.x + t * dx,
            .y = a.y + t * dy,
            .z = std::lerp(a.z, b.z, t),
            .amplitude = a.amplitude + b.amplitude,
            .shape = {std::lerp(a.shape.xx, b.shape.xx, t) + spread * dx * dx,
                      std::lerp(a.shape.yy, b.shape.yy, t) + spread * dy * dy,
                      std::lerp(a.shape.xy, b.shape.xy, t) + spread * dx * dy},
            .score = score,
            .recorded = a.recorded};
}

} // namespace

double Ellipse::radius() const {
    return std::pow(xx * yy - xy * xy, 0.25);
}

double Ellipse::extentAlong(double x, double y) const {
    return std::sqrt(xx * x * x + yy * y * y + 2 * xy * x * y);
}

Ellipse Ellipse::withHalfAxesWithin(double least, double most) const {
    const double mean = (xx + yy) / 2, half = std::hypot((xx - yy) / 2, xy);
    const double major = std::clamp(mean + half, least * least, most * most);
    const double minor = std::clamp(mean - half, least * least, most * most);
    const double middle = (major + minor) / 2, kept = half > 0 ? (major - minor) / (2 * half) : 0;
    return {middle + kept * (xx - mean), middle + kept * (yy - mean), kept * xy};
}

std::vector<math::DiskBatch> inBatches(std::span<const Scatterer> scatterers) {
    // Spare lanes have no amplitude, and there is always a batch, so that no scatterers give no wave.
    std::vector<math::DiskBatch> batches(scatterers.size() / HL_LANES + 1);
    for (std::size_t index = 0; index < scatterers.size(); ++index) {
        const Scatterer& scatterer = scatterers[index];
        math::DiskBatch& batch = batches[index / HL_LANES];
        const auto put = [&](float* lanes, double value) {
            lanes[index % HL_LANES] = static_cast<float>(value);
        };
        put(batch.x, scatterer.x);
        put(batch.y, scatterer.y);
        put(batch.z, scatterer.z);
        put(batch.re, scatterer.amplitude.real());
        put(batch.im, scatterer.amplitude.imag());
        put(batch.xx, scatterer.shape.xx);
        put(batch.yy, scatterer.shape.yy);
        put(batch.xy, scatterer.shape.xy);
    }
    return batches;
}

double recordedShareOf(const Scatterer& scatterer, const CoarseGrid& grid) {
    constexpr std::size_t stride = 19;
    const math::DiskArgs frame{.width = grid.grid().wave.width, .height = grid.grid().wave.height};
    const auto sigma = static_cast<float>(sigmaPerRadius * scatterer.shape.radius());
    double recorded = 0, total = 1e-30;
    for (std::size_t index = 0; index < grid.sampleRays().size(); index += stride) {
        const math::Ray& ray = grid.sampleRays()[index];
        const double power = ray.weight * std::pow(math::blobSpectrum(ray, sigma), 2);
        for (const double z : {scatterer.z, -scatterer.z}) {
            recorded += power * math::recordedShare(frame, static_cast<float>(scatterer.x + z * ray.slopeX),
                                                    static_cast<float>(scatterer.y + z * ray.slopeY));
            total += power;
        }
    }
    return std::max(recorded / total, leastRecordedShare);
}

bool isMeasurable(const Scatterer& scatterer, const CoarseGrid& grid) {
    const Size frame = grid.grid().wave;
    const double inside =
        std::min({scatterer.x, scatterer.y, frame.width - 1 - scatterer.x, frame.height - 1 - scatterer.y});
    return inside > CoarseGrid::feather + scatterer.shape.radius() ||
           scatterer.z > grid.focalDepth(2 * varianceOf(scatterer, grid));
}

std::vector<Scatterer> newcomersAmong(std::vector<Scatterer> peaks, const std::vector<Scatterer>& known,
                                      const CoarseGrid& grid) {
    for (Scatterer& peak : peaks) {
        // The sweep's filter expects all the rays.
        peak.recorded = recordedShareOf(peak, grid);
        peak.score /= std::sqrt(peak.recorded);
    }
    std::ranges::stable_sort(peaks, std::greater(), &Scatterer::score);
    std::vector<Scatterer> newcomers;
    for (const Scatterer& peak : peaks) {
        if (!newcomers.empty() && peak.score < batchShare * newcomers.front().score)
            break;
        if (isMeasurable(peak, grid) && peak.score > blurSafety * blurOfAll(newcomers, peak, grid) &&
            peak.score > flawShare * blurOfAll(known, peak, grid))
            newcomers.push_back(peak);
    }
    return newcomers;
}

std::vector<Scatterer> bodiesOf(std::vector<Scatterer> parts, const CoarseGrid& grid,
                                const std::function<Smear(const Scatterer&)>& smearOf) {
    std::ranges::stable_sort(parts, std::greater(), &Scatterer::score);
    std::vector<Scatterer> bodies;
    for (const Scatterer& part : parts) {
        const Smear smear = smearOf(part);
        const auto owner = std::ranges::find_if(
            bodies, [&](const Scatterer& body) { return touches(body, part, smear, grid); });
        if (owner != bodies.end())
            *owner = joined(*owner, part);
        else if (part.score > ghostShare * blurOfAll(bodies, part, grid))
            bodies.push_back(part);
    }
    return bodies;
}

} // namespace hololoupe
