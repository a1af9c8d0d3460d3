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
    Peaks swept;
    // Each size needs about a third of the planes of the one before.
    for (int size = 0; size < blobSizes; ++size)
        searchSize(1 << size, misfit, range, swept,
                   progress.part(1 - std::pow(3, -size), 1 - std::pow(3, -size - 1)));
    return swept;
}

std::vector<double> MatchedSweep::depthsFor(double radius, DepthRange range) const {
    std::vector<double> depths{range.from};
    while (depths.back() < range.to) {
        const double z = depths.back(), variance = std::pow(sigmaPerRadius * radius, 2) + grid_.blurAt(z);
        depths.push_back(std::min(z + grid_.focalDepth(2 * variance), range.to));
    }
    return depths;
}

void MatchedSweep::searchSize(double radius, const Buffer<math::Complex>& misfit, DepthRange range,
                              Peaks& swept, const Progress& progress) {
    const Size size = grid_.grid().size;
    const auto sigma = static_cast<float>(sigmaPerRadius * radius);
    double power = 1e-12;
    for (const math::Ray& ray : grid_.sampleRays())
        power += 2 * ray.weight * std::pow(math::blobSpectrum(ray, sigma), 2);
    const double norm = std::sqrt(power);
    const math::MatchArgs match{grid_.rayCount(), grid_.rayRows().width, sigma,
                                static_cast<float>(static_cast<double>(size.area()) / norm)};
    run<math::matchBlob>(device_, grid_.rayRows(), match, grid_.rays(), misfit, matched_);

    const std::vector<double> depths = depthsFor(radius, range);
    const double noise = swept.noise.emplace_back(sweep(depths, progress));
    const Size cells{(size.width + peakCell - 1) / peakCell, (size.height + peakCell - 1) / peakCell};
    run<math::pickPeaks>(device_, cells, math::ClearestArgs{size.width, size.height, 0, peakCell}, clearest_,
                         planes_, peaks_.reserve(device_, cells.area()));

    // The far half of each margin lies before the frame.
    const Size frame = grid_.grid().wave;
    const auto unwrapped = [](int at, int length, int period) {
        return static_cast<double>(2 * at < length + period ? at : at - period);
    };
    for (const math::CellPeak& peak : peaks_.download(device_, cells.area())) {
        const std::complex<double> value(peak.re, peak.im);
        if (std::norm(value) > std::pow(leastStrength * noise, 2))
            swept.peaks.push_back({.x = unwrapped(peak.x, frame.width, size.width),
                                   .y = unwrapped(peak.y, frame.height, size.height),
                                   .z = depths[peak.plane],
                                   .amplitude = value / norm,
                                   .shape = Ellipse::circle(radius),
                                   .score = std::abs(value)});
    }
}

double MatchedSweep::sweep(const std::vector<double>& depths, const Progress& progress) {
    const Grid& grid = grid_.grid();
    const int count = static_cast<int>(depths.size()), tallies = (count - 1) / planesPerTally + 1;
    speckle_.reserve(device_, tallies);
    const int atOnce = planesAtOnce(device_, grid.size);
    for (int first = 0; first < count; first += atOnce) {
        progress.report(static_cast<double>(first) / count);
        const math::ClearestArgs args{grid.size.width, grid.size.height, first, peakCell,
                                      std::min(atOnce, count - first)};
        std::array<math::Transfer, HL_PLANES> transfers;
        for (int plane = 0; plane < args.planes; ++plane)
            transfers[plane] = grid_.transferTo(depths[first + plane]);
        device_.refocusStack(*matched_, transfers.data(), args.planes, Region::whole(grid.size),
                             math::ProjectField, *stack_);
        if (args.planes == 1)
            run<math::keepClearest>(device_, grid.size, args, stack_, clearest_, planes_);
        else
            run<math::keepClearestOfStack>(device_, grid.size, args, stack_, clearest_, planes_);
        if (first % planesPerTally == 0)
            reduce<math::tallySpeckle>(device_, {grid.wave, (args.planes - 1) / planesPerTally + 1},
                                       {speckle_, first / planesPerTally}, args,
                                       inParts(stack_, planesPerTally * grid.size.area()));
    }
    // The noisiest plane sets the level, since far planes lose their steep rays.
    double meanRoot = 0;
    for (const math::Tally& tally : speckle_.download(device_, tallies))
        meanRoot = std::max<double>(meanRoot, math::firstMean(tally));
    return std::max(std::pow(meanRoot / meanRootOfNoise, 2),
                    leastPixelNoise * std::sqrt(static_cast<double>(grid.size.area())) / grid_.factor());
}

} // namespace hololoupe
