#pragma once

#include "core/base/image.h"

namespace hololoupe {

/// Whether the objects of a flattened complex wave rise from their background or sink into it. The result is
/// positive for bumps and negative for pits. Its size is over 2 for round cells, about 1 for bars, and near 0
/// for noise, ripples and speckle.
double reliefOf(const Image& wave);

} // namespace hololoupe
