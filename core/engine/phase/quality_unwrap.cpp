#include "core/engine/phase/quality_unwrap.h"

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
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const math::Stencil s = math::stencilAt(grid, x, y);
            doubts[s.here] = math::bendAt(phase.data(), s) + dim / (math::power(wave[s.here]) + 0.1f * dim);
        }
    }
    std::vector<std::uint8_t> ranks(wave.size());
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const math::Stencil s = math::stencilAt(grid, x, y);
            const float doubt =
                2 * doubts[s.here] + doubts[s.left] + doubts[s.right] + doubts[s.up] + doubts[s.down];
            ranks[s.here] = static_cast<std::uint8_t>(math::lesser(18 * std::sqrt(doubt), qualityRanks - 1));
        }
    }
    return ranks;
}

} // namespace

std::vector<float> turnsByQuality(std::span<const math::Complex> wave, std::span<const float> phase,
                                  Size size) {
    enum State : std::uint8_t { Unseen, Waiting, Done };
    const math::UnwrapArgs grid{size.width, size.height};
    const std::vector<std::uint8_t> ranks = ranksOf(wave, phase, size);
    std::vector<State> states(wave.size(), Unseen);
    std::vector<float> turns(wave.size());

    // A list for each rank is a priority queue whose every step takes constant time.
    std::array<std::vector<int>, qualityRanks> frontier;
    const auto start = static_cast<int>(std::ranges::min_element(ranks) - ranks.begin());
    frontier[0].push_back(start);
    states[start] = Waiting;
    for (int rank = 0; rank < qualityRanks;) {
        if (frontier[rank].empty()) {
            ++rank;
            continue;
        }
        const math::Stencil s =
            math::stencilAt(grid, frontier[rank].back() % size.width, frontier[rank].back() / size.width);
        frontier[rank].pop_back();
        int guide = -1;
        for (const int next : {s.up, s.down, s.left, s.right}) {
            if (states[next] == Done && (guide < 0 || ranks[next] < ranks[guide]))
                guide = next;
            if (states[next] == Unseen) {
                states[next] = Waiting;
                frontier[ranks[next]].push_back(next);
                rank = std::min<int>(rank, ranks[next]);
            }
        }
        if (guide >= 0)
            turns[s.here] = turns[guide] + std::rint((phase[guide] - phase[s.here]) * (0.5f / HL_PI));
        states[s.here] = Done;
    }
    return turns;
}

std::vector<float> turnsThroughNoise(std::span<const math::Complex> wave, std::span<const float> phase,
                                     Size size) {
    const std::vector<math::Complex> denoised = denoisedWave(wave, phase, size);
    if (denoised.empty())
        return turnsByQuality(wave, phase, size);
    std::vector<float> guide(denoised.size());
    std::ranges::transform(denoised, guide.begin(),
                           [](math::Complex value) { return math::angleOf(value.re, value.im); });
    std::vector<float> turns = turnsByQuality(denoised, guide, size);
    for (std::size_t pixel = 0; pixel < turns.size(); ++pixel)
        turns[pixel] += std::rint((guide[pixel] - phase[pixel]) * (0.5f / HL_PI));
    return turns;
}

} // namespace hololoupe
