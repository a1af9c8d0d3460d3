#include "core/analysis/focus/focus_window.h"

#include "core/engine/spectrum.h"

#include <cmath>
#include <complex>

namespace hololoupe {
namespace {

// In pixels.
constexpr int ringMargin = 256;
constexpr float noiseSigma = 0.7f;
constexpr float lightingSigma = 48;

/// Three pixels a side at least; an image smaller than that lends its padding.
Region patchAround(Region region, Size image) {
    const Region patch = region.grown(1).intersected(Region::whole(image));
    return {std::min(patch.x, std::max(image.width - 3, 0)), std::min(patch.y, std::max(image.height - 3, 0)),
            std::max(patch.width, 3), std::max(patch.height, 3)};
}

/// Only the rays that end in the patch must not wrap around, so this is smaller than a padded grid.
Grid gridBetween(Region window, Region patch) {
    const auto along = [](int length, int start, int count) {
        constexpr int paddedFringes = 16;
        const int span = std::max(start + count, length - start) + paddedFringes;
        const int size = fastLength(span + std::clamp(span - paddedFringes, 32, 2 * ringMargin));
        return std::pair(size, size - span);
    };
    const auto [width, shiftAcross] = along(window.width, patch.x - window.x, patch.width);
    const auto [height, shiftDown] = along(window.height, patch.y - window.y, patch.height);
    return {window.size(), {width, height}, {shiftAcross, shiftDown}};
}

} // namespace

Region Disk::box() const {
    const Region pixel{static_cast<int>(std::lround(centre.x)), static_cast<int>(std::lround(centre.y)), 1,
                       1};
    return pixel.grown(static_cast<int>(std::ceil(radius)));
}

bool Disk::contains(Point point) const {
    const double dx = point.x - centre.x, dy = point.y - centre.y;
    return dx * dx + dy * dy <= radius * radius;
}

FocusWindow::FocusWindow(Device& device, const Wave& wave, const Recipe& recipe, Region region,
                         FocusFilter filters)
    : device_(device), optics_(recipe.optics), filters_(filters), patch_(patchAround(region, wave.size)),
      window_(region.grown(ringMargin).intersected(Region::whole(wave.size))),
      grid_(gridBetween(window_, patch_)) {
    filter(wave, recipe.band);
    plane_.reserve(device_, patch_.size().area());
}

void FocusWindow::filter(const Wave& wave, const std::optional<Band>& band) {
    Spectrum unfiltered(device_);
    unfiltered.update(wave, window_, grid_);
    reduce<math::tallyLighting>(device_, window_.size(), {tallies_.reserve(device_, 1)},
                                math::LightingArgs{wave.size.width, window_.x, window_.y, wave.isComplex},
                                *wave.values);
    const math::Tally sums = tallies_.download(device_, 1).front();
    const auto pixels = static_cast<double>(window_.size().area());
    const std::complex<double> mean = std::complex<double>(sums.first, sums.second) / pixels;
    const double rms = std::sqrt(sums.weight / pixels);
    isLit_ = std::abs(mean) > rms / 2;

    const std::complex<float> gain(isLit_ ? 1.0 / mean : rms > 0 ? 1 / rms : 0);
    const math::Transfer passed = withBand(identityTransfer(grid_), band, wave.size.width);
    const math::FocusFilterArgs args{.band = device_.transposesSpectra() ? transposed(passed) : passed,
                                     .blur = filters_.smoothsNoise ? noiseSigma : 0,
                                     .flatten = filters_.evensLighting ? lightingSigma : 0,
                                     .gainRe = gain.real(),
                                     .gainIm = gain.imag(),
                                     .level = isLit_ ? 1.0f : 0.0f};
    run<math::filterForFocus>(device_, storedSize(device_, grid_.size), args, unfiltered.values(),
                              spectrum_.reserve(device_, grid_.size.area()));
    device_.finish(); // The unfiltered spectrum is about to go.
}

std::vector<std::vector<double>> FocusWindow::sweepEdges(std::span<const double> depths,
                                                         std::span<const Disk> disks,
                                                         const Progress& progress) {
    const std::vector<math::Tally> tallies = sweepPlanes(depths, disks.size(), progress, [&](int slot) {
        for (const Disk& disk : disks) {
            const Region area = disk.box().intersected(scored());
            math::ScoreArgs args = argsFor(area);
            args.centreX = static_cast<float>(disk.centre.x - area.x);
            args.centreY = static_cast<float>(disk.centre.y - area.y);
            args.radius = static_cast<float>(disk.radius);
            reduce<math::tallyDiskEdges>(device_, area.size(), {tallies_, slot++}, args, plane_);
        }
    });
    std::vector<std::vector<double>> curves(disks.size());
    for (std::size_t slot = 0; slot < tallies.size(); ++slot)
        curves[slot % disks.size()].push_back(std::pow(tallies[slot].first, 0.25));
    return curves;
}

Patch FocusWindow::patchAt(double z) {
    refocus(z);
    return {patch_, plane_.download(device_, patch_.size().area()), argsFor(patch_)};
}

std::vector<math::Tally> FocusWindow::sweepPlanes(std::span<const double> depths, std::size_t count,
                                                  const Progress& progress,
                                                  const std::function<void(int)>& measure) {
    tallies_.reserve(device_, depths.size() * count);
    for (std::size_t plane = 0; plane < depths.size(); ++plane) {
        progress.report(static_cast<double>(plane) / static_cast<double>(depths.size()));
        refocus(depths[plane]);
        measure(static_cast<int>(plane * count));
    }
    return tallies_.download(device_, depths.size() * count);
}

void FocusWindow::refocus(double z) {
    device_.refocus(*spectrum_, transferTo(grid_, optics_, z),
                    {patch_.x - window_.x, patch_.y - window_.y, patch_.width, patch_.height},
                    math::ProjectField, *plane_);
}

math::ScoreArgs FocusWindow::argsFor(Region area) const {
    return {.stride = patch_.width,
            .left = area.x - patch_.x,
            .top = area.y - patch_.y,
            .level = isLit_ ? 1.0f : 0.0f,
            .brightest = isLit_ && filters_.clipsCaustics ? 1.0f : HL_LARGEST};
}

} // namespace hololoupe
