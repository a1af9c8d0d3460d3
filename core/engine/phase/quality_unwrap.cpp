#include "core/engine/phase/quality_unwrap.h"

#include "core/base/parallel.h"
#include "core/engine/phase/denoised_phase.h"
#include "kernels/math/unwrap.h"

#include <array>
#include <cstdint>

namespace hololoupe {
namespace {

constexpr int qualityRanks = 256;

/// Rank 0 is the best. A pixel has it where there is light, and the phase does not bend around it.
std::vector<std::uint8_t> ranksOf(std::span<const math::Complex> wave, std::span<const float> phase,
                                  Size size) {
    const math::UnwrapArgs grid{size.width, size.height};
    double power = 0;
    for (const math::Complex value : wave)
        power += math::power(value);
    const auto dim = static_cast<float>(0.02 * power / static_cast<double>(wave.size())) + 1e-30f;

    std::vector<float> doubts(wave.size());
    sharePixels(size, [&](int x, int y) {
        const math::Stencil s = math::stencilAt(grid, x, y);
        doubts[s.here] = math::bendAt(phase.data(), s) + dim / (math::power(wave[s.here]) + 0.1f * dim);
    });
    std::vector<std::uint8_t> ranks(wave.size());
    sharePixels(size, [&](int x, int y) {
        const math::Stencil s = math::stencilAt(grid, x, y);
        const float doubt =
            2 * doubts[s.here] + doubts[s.left] + doubts[s.right] + doubts[s.up] + doubts[s.down];
        ranks[s.here] = static_cast<std::uint8_t>(math::lesser(18 * std::sqrt(doubt), qualityRanks - 1));
    });
    return ranks;
}

/// All that the flood needs of a pixel lies together, since it jumps all over the picture.
struct FloodPixel {
    enum State : std::uint8_t { Border, Unseen, Waiting, Done };

    float phase = 0;
    std::int16_t turns = 0;
    std::uint8_t rank = 0;
    State state = Border;
};

void flood(std::span<FloodPixel> pixels, int stride, int start) {
    // A list for each rank is a priority queue whose every step takes constant time.
    std::array<std::vector<int>, qualityRanks> frontier;
    frontier[0].push_back(start);
    for (int rank = 0; rank < qualityRanks;) {
        std::vector<int>& waiting = frontier[rank];
        if (waiting.empty()) {
            ++rank;
            continue;
        }
        const int here = waiting.back();
        waiting.pop_back();
        if (constexpr std::size_t ahead = 4; waiting.size() >= ahead)
            for (const int row : {-stride, 0, stride})
                __builtin_prefetch(&pixels[waiting[waiting.size() - ahead] + row]);
        int guide = here, guideRank = qualityRanks;
        for (const int next : {here - stride, here + stride, here - 1, here + 1}) {
            FloodPixel& neighbour = pixels[next];
            const int offered = neighbour.state == FloodPixel::Done ? neighbour.rank : qualityRanks;
            guide = offered < guideRank ? next : guide;
            guideRank = std::min(offered, guideRank);
            if (neighbour.state == FloodPixel::Unseen) {
                neighbour.state = FloodPixel::Waiting;
                frontier[neighbour.rank].push_back(next);
                rank = std::min<int>(rank, neighbour.rank);
            }
        }
        // Both phases lie within one turn, so the step is one turn at most.
        const float step = pixels[guide].phase - pixels[here].phase;
        pixels[here].turns =
            static_cast<std::int16_t>(pixels[guide].turns + (step > HL_PI) - (step < -HL_PI));
        pixels[here].state = FloodPixel::Done;
    }
}

} // namespace

std::vector<float> turnsByQuality(std::span<const math::Complex> wave, std::span<const float> phase,
                                  Size size) {
    const std::vector<std::uint8_t> ranks = ranksOf(wave, phase, size);
    // A border spares the flood all tests for the edges.
    const int stride = size.width + 2;
    std::vector<FloodPixel> pixels(Size{stride, size.height + 2}.area());
    const auto placeOf = [&](int x, int y) { return (y + 1) * stride + x + 1; };
    sharePixels(size, [&](int x, int y) {
        pixels[placeOf(x, y)] = {phase[y * size.width + x], 0, ranks[y * size.width + x], FloodPixel::Unseen};
    });
    const auto best = static_cast<int>(std::ranges::min_element(ranks) - ranks.begin());
    flood(pixels, stride, placeOf(best % size.width, best / size.width));
    std::vector<float> turns(wave.size());
    sharePixels(size, [&](int x, int y) { turns[y * size.width + x] = pixels[placeOf(x, y)].turns; });
    return turns;
}

std::vector<float> turnsThroughNoise(std::span<const math::Complex> wave, std::span<const float> phase,
                                     Size size) {
    const std::vector<math::Complex> denoised = denoisedWave(wave, phase, size);
    if (denoised.empty())
        return turnsByQuality(wave, phase, size);
    std::vector<float> guide(denoised.size());
    sharePixels(size, [&](int x, int y) {
        const int pixel = y * size.width + x;
        guide[pixel] = math::angleOf(denoised[pixel].re, denoised[pixel].im);
    });
    std::vector<float> turns = turnsByQuality(denoised, guide, size);
    sharePixels(size, [&](int x, int y) {
        const int pixel = y * size.width + x;
        turns[pixel] += std::rint((guide[pixel] - phase[pixel]) * (0.5f / HL_PI));
    });
    return turns;
}

} // namespace hololoupe
