#include "core/engine/objects/pyramid.h"

#include "kernels/api/launch.h"

#include <bit>

namespace hololoupe {
namespace {

/// Steeper rays carry little of an object.
constexpr double steepestObjectSine = 0.6;
constexpr int shortestLevelSide = 28;
/// An object is fitted on the finest level on which its first ring has no larger a radius than this.
constexpr double widestFirstRing = 16;

int levelWithin(double pixels) {
    return std::bit_width(static_cast<unsigned>(std::clamp(pixels, 1.0, 1e6))) - 1;
}

} // namespace

Levels::Levels(Size frame, const Optics& optics)
    : frame_(frame), optics_(optics),
      coarsest_(levelWithin(1.0 * std::min(frame.width, frame.height) / shortestLevelSide)) {
    base_ = std::min(std::max(levelWithin(finestDetail(0)), 1), coarsest_);
}

Size Levels::sizeOf(int level) const {
    return halved(frame_, level);
}

Optics Levels::opticsOf(int level) const {
    return optics_.coarserBy(pixelsOf(level));
}

double Levels::firstRing(double z) const {
    return std::sqrt(optics_.mediumWavelength() * std::abs(z)) / optics_.pitch();
}

double Levels::finestDetail(double z) const {
    return std::max(optics_.mediumWavelength() / (2 * steepestObjectSine * optics_.pitch()),
                    std::pow(firstRing(z), 2) / std::max(frame_.width, frame_.height));
}

int Levels::forFitting(double z) const {
    return std::clamp(levelWithin(std::max(2 * firstRing(z) / widestFirstRing, 0.7 * finestDetail(z))), base_,
                      coarsest_);
}

int Levels::forDetail(double z) const {
    const int fitted = forFitting(z);
    return std::clamp(levelWithin(0.7 * finestDetail(z)), std::max(fitted - 2, 0), fitted);
}

std::map<int, std::vector<double>> Levels::planesIn(DepthRange range) const {
    std::map<int, std::vector<double>> planes;
    for (double z = range.from; z < range.to; z += 2 * focalStep(forFitting(z), z))
        planes[forFitting(z)].push_back(z);
    planes[forFitting(range.to)].push_back(range.to);
    return planes;
}

double Levels::focalStep(int level, double z) const {
    return 4 * std::pow(blurOn(level, z) * pixelsOf(level) * optics_.pitch(), 2) / optics_.mediumWavelength();
}

double Levels::blurOn(int level, double z) const {
    return std::max(0.8 * finestDetail(z) / pixelsOf(level), 1.0);
}

WavePatch refined(WavePatch patch, int steps) {
    for (int step = 0; step < steps && !patch.region.empty(); ++step) {
        const WavePatch coarse = patch.over(patch.region.grown(2));
        patch = WavePatch(enlarged(coarse.region, 2));
        const int width = coarse.region.width, height = coarse.region.height;
        const Size wide{4 * width, height};
        std::vector<float> between(wide.area());
        forEachPixel(Region::whole(wide),
                     [&, args = math::PyramidArgs{width, 2 * width, wide.width, 2}](int x, int y) {
                         math::doubleRows(x, y, args, reinterpret_cast<const float*>(coarse.values.data()),
                                          between.data());
                     });
        forEachPixel({0, 0, wide.width, 2 * height},
                     [&, args = math::PyramidArgs{height, wide.width, wide.width, 2}](int x, int y) {
                         math::doubleColumns(x, y, args, between.data(),
                                             reinterpret_cast<float*>(patch.values.data()));
                     });
    }
    return patch;
}

void addShared(Device& device, const Block& source, Buffer<math::Complex>& target, Region region) {
    const Region shared = source.region.intersected(region);
    const auto startIn = [&](Region whole) {
        return (shared.y - whole.y) * whole.width + shared.x - whole.x;
    };
    run<math::addBlock>(device, shared.size(),
                        math::BlockArgs{source.offset + startIn(source.region), source.region.width,
                                        startIn(region), region.width},
                        source.values, target);
}

WavePatch downloadPatch(Device& device, const Buffer<math::Complex>& values, Region region) {
    WavePatch patch(region);
    device.download(*values, patch.values.size() * sizeof(math::Complex), patch.values.data());
    return patch;
}

void uploadPatch(Device& device, const WavePatch& patch, Buffer<math::Complex>& values) {
    device.upload(patch.values.data(), patch.values.size() * sizeof(math::Complex),
                  *values.reserve(device, patch.values.size()));
}

} // namespace hololoupe
