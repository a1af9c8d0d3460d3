#include "core/analysis/particles/matched_sweep.h"

#include <array>
#include <cmath>

#include "kernels/api/launch.h"

namespace hololoupe {
namespace {

/// The blobs' radii are 1, 2, 4 and 8 pixels.
constexpr int blobSizes = 4;
constexpr int peakCell = 8;
/// The speckle changes little from plane to plane. Each stack of planesAtOnce() starts with a tallied one.
constexpr int planesPerTally = 4;
/// Gamma(5 / 4): the mean root of the modulus of complex Gaussian noise with an RMS of 1.
constexpr double meanRootOfNoise = 0.9064;
/// As a share of the lighting. No camera is quieter, and a simulation's rounding errors are not objects.
constexpr double leastPixelNoise = 1e-4;

} // namespace

double MatchedSweep::Peaks::strengthOf(const Scatterer& scatterer) const {
    const double size = std::clamp(std::log2(scatterer.shape.radius()), 0.0, blobSizes - 1.0);
    const int below = std::min(static_cast<int>(size), blobSizes - 2);
    return scatterer.score / std::lerp(noise[below], noise[below + 1], size - below);
}

MatchedSweep::MatchedSweep(Device& device, const CoarseGrid& grid) : device_(device), grid_(grid) {
    const std::size_t area = grid.grid().size.area();
    matched_.setToZero(device, area);
    stack_.reserve(device, area * planesAtOnce(device, grid.grid().size));
    clearest_.setToZero(device, area);
    planes_.setToZero(device, area);
}

MatchedSweep::Peaks MatchedSweep::search(const Buffer<math::Complex>& misfit, DepthRange range,
                                         const Progress& progress) {
    std::vector<SizeSweep> plans;
    int tallies = 0;
    for (int size = 0; size < blobSizes; ++size)
        tallies += plans.emplace_back(planFor(1 << size, range, tallies)).tallies;
    const Size grid = grid_.grid().size,
               cells{(grid.width + peakCell - 1) / peakCell, (grid.height + peakCell - 1) / peakCell};
    speckle_.reserve(device_, tallies);
    peaks_.reserve(device_, blobSizes * cells.area());
    for (int size = 0; size < blobSizes; ++size) {
        // Each size needs about a third of the planes of the one before.
        sweep(plans[size], misfit, progress.part(1 - std::pow(3, -size), 1 - std::pow(3, -size - 1)));
        const math::ClearestArgs args{.width = grid.width,
                                      .height = grid.height,
                                      .cell = peakCell,
                                      .firstPeak = size * static_cast<int>(cells.area())};
        run<math::pickPeaks>(device_, cells, args, clearest_, planes_, peaks_);
    }
    const std::vector<math::Tally> speckle = speckle_.download(device_, tallies);
    const std::vector<math::CellPeak> peaks = peaks_.download(device_, blobSizes * cells.area());
    Peaks swept;
    for (int size = 0; size < blobSizes; ++size)
        addPeaks(plans[size], std::span(speckle).subspan(plans[size].firstTally, plans[size].tallies),
                 std::span(peaks).subspan(size * cells.area(), cells.area()), swept);
    return swept;
}

MatchedSweep::SizeSweep MatchedSweep::planFor(double radius, DepthRange range, int firstTally) const {
    const double sigma = sigmaPerRadius * radius;
    std::vector<double> depths{range.from};
    while (depths.back() < range.to) {
        const double z = depths.back();
        depths.push_back(std::min(z + grid_.focalDepth(2 * (sigma * sigma + grid_.blurAt(z))), range.to));
    }
    double power = 1e-12;
    for (const math::Ray& ray : grid_.sampleRays())
        power += 2 * ray.weight * std::pow(math::blobSpectrum(ray, static_cast<float>(sigma)), 2);
    const int tallies = (static_cast<int>(depths.size()) - 1) / planesPerTally + 1;
    return {radius, std::move(depths), std::sqrt(power), firstTally, tallies};
}

void MatchedSweep::sweep(const SizeSweep& plan, const Buffer<math::Complex>& misfit,
                         const Progress& progress) {
    const Grid& grid = grid_.grid();
    const math::MatchArgs match{grid_.rayCount(), grid_.rayRows().width,
                                static_cast<float>(sigmaPerRadius * plan.radius),
                                static_cast<float>(static_cast<double>(grid.size.area()) / plan.norm)};
    run<math::matchBlob>(device_, grid_.rayRows(), match, grid_.rays(), misfit, matched_);

    const int count = static_cast<int>(plan.depths.size());
    const int atOnce = planesAtOnce(device_, grid.size);
    for (int first = 0; first < count; first += atOnce) {
        progress.report(static_cast<double>(first) / count);
        const math::ClearestArgs args{grid.size.width, grid.size.height, first, peakCell,
                                      std::min(atOnce, count - first)};
        std::array<math::Transfer, HL_PLANES> transfers;
        for (int plane = 0; plane < args.planes; ++plane)
            transfers[plane] = grid_.transferTo(plan.depths[first + plane]);
        device_.refocusStack(*matched_, transfers.data(), args.planes, Region::whole(grid.size),
                             math::ProjectField, *stack_);
        if (args.planes == 1)
            run<math::keepClearest>(device_, grid.size, args, stack_, clearest_, planes_);
        else
            run<math::keepClearestOfStack>(device_, grid.size, args, stack_, clearest_, planes_);
        if (first % planesPerTally == 0)
            reduce<math::tallySpeckle>(device_, {grid.wave, (args.planes - 1) / planesPerTally + 1},
                                       {speckle_, plan.firstTally + first / planesPerTally}, args,
                                       inParts(stack_, planesPerTally * grid.size.area()));
    }
}

void MatchedSweep::addPeaks(const SizeSweep& plan, std::span<const math::Tally> speckle,
                            std::span<const math::CellPeak> cells, Peaks& swept) const {
    const Size size = grid_.grid().size, frame = grid_.grid().wave;
    // The noisiest plane sets the level, since far planes lose their steep rays.
    double meanRoot = 0;
    for (const math::Tally& tally : speckle)
        meanRoot = std::max<double>(meanRoot, math::firstMean(tally));
    const double noise = swept.noise.emplace_back(
        std::max(std::pow(meanRoot / meanRootOfNoise, 2),
                 leastPixelNoise * std::sqrt(static_cast<double>(size.area())) / grid_.factor()));

    // The far half of each margin lies before the frame.
    const auto unwrapped = [](int at, int length, int period) {
        return static_cast<double>(2 * at < length + period ? at : at - period);
    };
    for (const math::CellPeak& peak : cells) {
        const std::complex<double> value(peak.re, peak.im);
        if (std::norm(value) > std::pow(leastStrength * noise, 2))
            swept.peaks.push_back({.x = unwrapped(peak.x, frame.width, size.width),
                                   .y = unwrapped(peak.y, frame.height, size.height),
                                   .z = plan.depths[peak.plane],
                                   .amplitude = value / plan.norm,
                                   .shape = Ellipse::circle(plan.radius),
                                   .score = std::abs(value)});
    }
}

} // namespace hololoupe
