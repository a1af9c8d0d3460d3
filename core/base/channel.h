#pragma once

#include "core/base/names.h"

#include <vector>

namespace hololoupe {

/// What is taken from a colour file. Luma is 0.299 R + 0.587 G + 0.114 B of the stored values.
enum class Channel { Luma, Red, Green, Blue };
template <>
inline constexpr std::array namesOf<Channel> = {"luma", "red", "green", "blue"};

/// The colour filters over the top-left four pixels of a camera that stores its raw mosaic, row by row.
enum class Mosaic { None, Rggb, Bggr, Grbg, Gbrg };
template <>
inline constexpr std::array namesOf<Mosaic> = {"none", "RGGB", "BGGR", "GRBG", "GBRG"};

/// A bit for each of those four pixels that lies under another colour than the channel's. Luma counts as
/// green.
int unlitSitesOf(Mosaic mosaic, Channel channel);

class Image;

/// One channel of an image given as a single grey plane, or as red, green and blue ones.
Image channelOf(std::vector<Image> planes, Channel channel);

} // namespace hololoupe
