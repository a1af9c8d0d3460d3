#include "core/film/camera_signs.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace hololoupe {
namespace {

using SiteSamples = std::array<std::vector<float>, 4>;

/// The finite samples of some cells of 2 x 2 pixels, by their place in the cell. The cells lie at random,
/// since a regular grid could meet regular fringes always at the same phase.
SiteSamples siteSamplesOf(const Image& frame) {
    constexpr int mostCells = 16384;
    const Size size = frame.size();
    const int columns = (size.width + 1) / 2, cells = columns * ((size.height + 1) / 2);
    SiteSamples sites;
    const auto gather = [&]<class Sample>(const Pixels<Sample>& samples) {
        std::minstd_rand random;
        for (int drawn = 0; drawn < std::min(cells, mostCells); ++drawn) {
            const int cell = cells <= mostCells ? drawn : static_cast<int>(random() % cells);
            for (int site = 0; site < 4; ++site) {
                const int x = std::min(cell % columns * 2 + site % 2, size.width - 1),
                          y = std::min(cell / columns * 2 + site / 2, size.height - 1);
                float light = 0;
                if constexpr (std::is_arithmetic_v<Sample>)
                    light = samples[y * size.width + x];
                else
                    light = std::norm(samples[y * size.width + x]);
                if (std::isfinite(light))
                    sites[site].push_back(light);
            }
        }
    };
    std::visit(gather, frame.samples());
    return sites;
}

std::vector<float> someSamplesOf(const Image& frame) {
    std::vector<float> all;
    for (const std::vector<float>& site : siteSamplesOf(frame))
        all.insert(all.end(), site.begin(), site.end());
    return all;
}

double meanAmong(const std::vector<float>& samples) {
    return std::accumulate(samples.begin(), samples.end(), 0.0) / std::max<double>(samples.size(), 1);
}

double deviationAmong(const std::vector<float>& samples) {
    const double mean = meanAmong(samples);
    double squares = 0;
    for (const float sample : samples)
        squares += (sample - mean) * (sample - mean);
    return std::sqrt(squares / std::max<double>(samples.size(), 1));
}

/// Counted from 0 for red.
int colourOf(double wavelength) {
    return wavelength > 585e-9 ? 0 : wavelength > 495e-9 ? 1 : 2;
}

} // namespace

double levelOf(const Image& frame) {
    return meanAmong(someSamplesOf(frame));
}

double spreadOf(const Image& frame) {
    return deviationAmong(someSamplesOf(frame));
}

Channel litChannelOf(std::array<double, 3> levels, double wavelength) {
    const auto brightest = std::ranges::max_element(levels) - levels.begin();
    if (std::ranges::min(levels) >= 0.75 * levels[brightest])
        return Channel::Luma;
    const bool isOwnLit = wavelength > 0 && levels[colourOf(wavelength)] > 0.5 * levels[brightest];
    return std::array{Channel::Red, Channel::Green,
                      Channel::Blue}[isOwnLit ? colourOf(wavelength) : brightest];
}

Channel litChannelOf(const Image& frame, Mosaic mosaic, double wavelength) {
    const SiteSamples sites = siteSamplesOf(frame);
    const auto levelUnder = [&](char filter) { return meanAmong(sites[nameOf(mosaic).find(filter)]); };
    // Green has twice as many pixels, which is worth half of the light.
    if (2 * levelUnder('G') > std::max(levelUnder('R'), levelUnder('B')))
        return Channel::Green;
    return litChannelOf({levelUnder('R'), levelUnder('G'), levelUnder('B')}, wavelength);
}

Mosaic mosaicOf(const Image& frame, double wavelength) {
    if (frame.isComplex() || std::min(frame.size().width, frame.size().height) < 16)
        return Mosaic::None;
    const SiteSamples sites = siteSamplesOf(frame);
    std::array<double, 4> levels{};
    double error = 0;
    for (int site = 0; site < 4; ++site) {
        levels[site] = meanAmong(sites[site]);
        error =
            std::max(error, deviationAmong(sites[site]) / std::sqrt(std::max<double>(sites[site].size(), 1)));
    }
    // A grey sensor's odd and even rows differ by a few per cent.
    const auto [lowest, highest] = std::ranges::minmax(levels);
    const double range = highest - lowest;
    if (lowest < -3 * error || range < 0.12 * highest || range <= 10 * error)
        return Mosaic::None;
    const auto agree = [&](int one, int other) {
        return std::abs(levels[one] - levels[other]) < 0.25 * range;
    };
    if (!agree(1, 2) && !agree(0, 3))
        return Mosaic::None;
    const bool startsWithGreen = agree(0, 3) && (!agree(1, 2) || levels[0] > levels[1]);
    const bool isFirstBrighter = startsWithGreen ? levels[1] > levels[2] : levels[0] > levels[3];
    const bool isRedFirst = isFirstBrighter != (wavelength > 0 && wavelength < 545e-9);
    if (startsWithGreen)
        return isRedFirst ? Mosaic::Grbg : Mosaic::Gbrg;
    return isRedFirst ? Mosaic::Rggb : Mosaic::Bggr;
}

double pedestalFor(std::span<const std::shared_ptr<const Image>> frames) {
    bool isSigned = !frames.empty();
    float deepest = 0;
    for (const auto& frame : frames) {
        if (!frame->holds<float>())
            return 0;
        // Noise takes the black parts of an ordinary frame below 0 too, but never far.
        std::vector<float> negative = someSamplesOf(*frame);
        const double level = meanAmong(negative), count = static_cast<double>(negative.size());
        std::erase_if(negative, [](float sample) { return sample >= 0; });
        const bool isBlank = level == 0 && negative.empty();
        isSigned = isSigned && (isBlank || (static_cast<double>(negative.size()) > 0.05 * count &&
                                            level < -3 * meanAmong(negative)));
        if (!isSigned)
            return 0;
        for (const float sample : frame->as<float>())
            deepest = std::isfinite(sample) ? std::min(deepest, sample) : deepest;
    }
    return deepest < 0 ? -2.0 * deepest : 0;
}

} // namespace hololoupe
