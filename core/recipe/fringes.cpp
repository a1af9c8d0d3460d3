#include "core/recipe/fringes.h"

#include "core/base/error.h"

#include <numeric>

namespace hololoupe {

std::vector<int> PhaseShifts::setAround(int frame, int inputFrames) const {
    const int length = setLength(inputFrames);
    if (length < 3 || length > inputFrames)
        throw Error("phase shifting needs {} frames, and the input has {}", std::max(length, 3), inputFrames);
    if (length > maxShiftedFrames)
        throw Error("{} frames are too many for one set of phase steps: say how many make a set", length);
    const int start = frame / length * length;
    if (start + length > inputFrames)
        throw Error("frame {} is left over after the last whole set of {}", frame, length);
    std::vector<int> set(length);
    std::iota(set.begin(), set.end(), start);
    return set;
}

} // namespace hololoupe
