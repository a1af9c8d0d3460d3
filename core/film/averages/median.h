#pragma once

#include "core/film/averages/footage.h"

namespace hololoupe {

/// Each pixel's exact median over its finite values, or NaN if it has none. Of an even number, it is the mean
/// of the middle two. The film is read as few times as `budget` bytes of working memory allow.
Image medianOf(const Footage& footage, const Progress& progress, std::size_t budget = std::size_t{512} << 20);

} // namespace hololoupe
