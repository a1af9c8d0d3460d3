#include "core/analysis/particles/ghosts.h"

#include <algorithm>

namespace hololoupe {

void dropGhosts(std::vector<Scatterer>& bodies, int averagedFrames) {
    if (averagedFrames == 0 || bodies.empty())
        return;
    std::complex<double> usual;
    for (const Scatterer& body : bodies) {
        usual += std::polar(body.score * body.score, std::arg(body.amplitude));
    }
    // No real object adds light, so a frame whose bodies do holds nothing but ghosts.
    const bool hasOnlyGhosts = usual.real() > 0.2 * std::abs(usual);
    // A slow object stays in one place for several frames. A body that is stronger than such a ghost can be
    // is a real one of the other sign, such as a bubble among beads.
    constexpr double longestStay = 10;
    const double strongestGhost =
        std::min(0.8, longestStay / averagedFrames) * std::ranges::max(bodies, {}, &Scatterer::score).score;
    std::erase_if(bodies, [&](const Scatterer& body) {
        const double likeness = std::cos(std::arg(body.amplitude) - std::arg(usual));
        return hasOnlyGhosts ? likeness > 0 : likeness < -0.3 && body.score < strongestGhost;
    });
}

} // namespace hololoupe
