#include "core/engine/objects/ring_window.h"

#include "kernels/api/launch.h"

namespace hololoupe {

namespace {

Region countedFromCornerOf(Region window, Region part) {
    return {part.x - window.x, part.y - window.y, part.width, part.height};
}

} // namespace

RingWindow::RingWindow(const Levels& levels, int level, Region box, double farthest)
    : optics_(levels.opticsOf(level)), box_(box) {
    constexpr double steepestSine = 0.65, shortestReach = 8, longestReach = 448;
    const Size frame = levels.sizeOf(level);
    const double needed = std::min({optics_.inPlaneWave().ringReach(farthest, steepestSine), longestReach,
                                    0.75 * std::max(frame.width, frame.height)});
    const int reach = static_cast<int>(std::max(needed, shortestReach));
    rings_ = box.grown(reach).intersected(Region::whole(frame));
    const auto spanOf = [&](int start, int length, int frameLength) {
        return length + std::clamp(std::max(start, frameLength - start - length), 0, reach);
    };
    const Size span{spanOf(box.x, box.width, frame.width), spanOf(box.y, box.height, frame.height)};
    Size size{windowLength(span.width + reach), windowLength(span.height + reach)};
    // Squares need fewer plans.
    if (const auto [shorter, longer] = std::minmax({size.width, size.height}); 2 * longer <= 3 * shorter)
        size = {longer, longer};
    whole_ = {std::min(box.x, rings_.x), std::min(box.y, rings_.y), size.width, size.height};
    grid_ = {size, size, {reach, reach}};
}

void WindowPropagator::load(const Block& block, Region window) {
    window_ = window;
    spectrum_.setToZero(device_, window.size().area());
    addShared(device_, block, spectrum_, window);
    device_.transform(*spectrum_, true, window.size(), *spectrum_);
}

void WindowPropagator::smooth(float sigma) {
    const Size stored = storedSize(device_, window_.size());
    run<math::smoothSpectrum>(device_, stored, math::SmoothingArgs{stored.width, stored.height, sigma},
                              spectrum_);
}

Block WindowPropagator::in(const math::Transfer& transfer, Region region) {
    if (!region.empty())
        device_.refocus(*spectrum_, transfer, countedFromCornerOf(window_, region), math::ProjectField,
                        *plane_.reserve(device_, region.size().area()));
    return {plane_, region};
}

void WindowPropagator::sweep(std::span<const math::Transfer> transfers, Region region,
                             const std::function<void(int, int, const Buffer<math::Complex>&)>& visit) {
    const int atOnce = planesAtOnce(device_, window_.size()), total = static_cast<int>(transfers.size());
    plane_.reserve(device_, region.size().area() * atOnce);
    for (int first = 0; first < total; first += atOnce) {
        const int count = std::min(atOnce, total - first);
        device_.refocusStack(*spectrum_, &transfers[first], count, countedFromCornerOf(window_, region),
                             math::ProjectField, *plane_);
        visit(first, count, plane_);
    }
}

Block WindowPropagator::send(const Block& block, Region window, const math::Transfer& transfer, Region region,
                             float gain) {
    const Region shared = block.region.intersected(window);
    const int start =
        block.offset + (shared.y - block.region.y) * block.region.width + shared.x - block.region.x;
    math::Transfer scaled = transfer;
    scaled.gain *= gain;
    if (!region.empty())
        device_.propagate({*block.values, countedFromCornerOf(window, shared), start, block.region.width},
                          scaled, countedFromCornerOf(window, region),
                          *plane_.reserve(device_, region.size().area()));
    return {plane_, region};
}

} // namespace hololoupe
