#pragma once

#include "core/engine/wave.h"
#include "core/recipe/fringes.h"

namespace hololoupe {

/// Takes parasitic fringes out of a wave.
class NotchFilter {
public:
    explicit NotchFilter(Device& device) : device_(device) {}

    Wave update(const Wave& wave, const std::vector<FrequencyDisk>& notches);

private:
    Device& device_;
    Kept<std::pair<Stamp, std::vector<FrequencyDisk>>> kept_;
    Buffer<math::Complex> spectrum_;
    Buffer<float> filtered_;
};

} // namespace hololoupe
