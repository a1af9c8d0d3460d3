#pragma once

#include "core/base/names.h"

#include <cstdint>

namespace hololoupe {

enum class ColourMap { Grey, Ocean, Ember, Balance, Cyclic, Viridis, Magma };
template <>
inline constexpr std::array namesOf<ColourMap> = {"grey",   "ocean",   "ember", "balance",
                                                  "cyclic", "viridis", "magma"};

/// 0xAARRGGBB, from the lowest value to the highest.
using Palette = std::array<std::uint32_t, 256>;

const Palette& paletteOf(ColourMap map);

} // namespace hololoupe
