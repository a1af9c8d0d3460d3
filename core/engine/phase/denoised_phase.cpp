#include "core/engine/phase/denoised_phase.h"

#include "core/base/parallel.h"
#include "kernels/math/unwrap.h"

#include <complex>

namespace hololoupe {
namespace {

/// Slopes and residues are gathered in square tiles of this side, and their neighbours.
constexpr int noiseTileSide = 4;

struct NoiseTile {
    float residues = 0;
    std::complex<float> across, down;
};

std::complex<float> standardComplex(math::Complex value) {
    return {value.re, value.im};
}

/// Each tile's sums, with those of the eight around it.
std::vector<NoiseTile> noiseTilesOf(std::span<const math::Complex> wave, std::span<const float> phase,
                                    Size size, Size tiles) {
    const math::UnwrapArgs grid{size.width, size.height};
    std::vector<NoiseTile> own(tiles.area()), gathered(tiles.area());
    const auto gather = [&](int x, int y) {
        const math::Stencil s = math::stencilAt(grid, x, y);
        NoiseTile& tile = own[y / noiseTileSide * tiles.width + x / noiseTileSide];
        const math::Complex back = math::conjugate(wave[s.here]);
        tile.residues += math::tallyResidues(x, y, grid, phase.data()).first;
        if (s.right != s.here)
            tile.across += standardComplex(math::times(wave[s.right], back));
        if (s.down != s.here)
            tile.down += standardComplex(math::times(wave[s.down], back));
    };
    sharePixels(size, gather, noiseTileSide);
    sharePixels(tiles, [&](int column, int row) {
        const int index = row * tiles.width + column;
        const Region around = Region{column, row, 1, 1}.grown(1).intersected(Region::whole(tiles));
        for (int y = around.y; y < around.y + around.height; ++y) {
            for (int x = around.x; x < around.x + around.width; ++x) {
                gathered[index].residues += own[y * tiles.width + x].residues;
                gathered[index].across += own[y * tiles.width + x].across;
                gathered[index].down += own[y * tiles.width + x].down;
            }
        }
    });
    return gathered;
}

} // namespace

std::vector<math::Complex> denoisedWave(std::span<const math::Complex> wave, std::span<const float> phase,
                                        Size size) {
    constexpr int reach = 2;
    constexpr float leastResidues = 3; // One pair of residues is an object's own.
    const Size tiles{(size.width + noiseTileSide - 1) / noiseTileSide,
                     (size.height + noiseTileSide - 1) / noiseTileSide};
    const std::vector<NoiseTile> noise = noiseTilesOf(wave, phase, size, tiles);
    if (std::ranges::none_of(noise, [](const NoiseTile& tile) { return tile.residues >= leastResidues; }))
        return {};
    std::vector<math::Complex> result(wave.begin(), wave.end());
    for (const bool isAcross : {true, false}) {
        const std::vector<math::Complex> source = result;
        const int stride = isAcross ? 1 : size.width, length = isAcross ? size.width : size.height;
        sharePixels(size, [&](int x, int y) {
            const int index = y * size.width + x, along = isAcross ? x : y;
            const NoiseTile& tile = noise[y / noiseTileSide * tiles.width + x / noiseTileSide];
            if (tile.residues < leastResidues)
                return;
            const std::complex<float> meanStep = isAcross ? tile.across : tile.down;
            const math::Complex step = math::phaseFactor({meanStep.real(), meanStep.imag()});
            math::Complex sum = source[index], turn = step;
            for (int offset = 1; offset <= reach; ++offset, turn = math::times(turn, step)) {
                if (along >= offset)
                    sum = math::plus(sum, math::times(source[index - offset * stride], turn));
                if (along + offset < length)
                    sum =
                        math::plus(sum, math::times(source[index + offset * stride], math::conjugate(turn)));
            }
            result[index] = math::scaled(sum, 1.0f / (2 * reach + 1));
        });
    }
    return result;
}

} // namespace hololoupe
