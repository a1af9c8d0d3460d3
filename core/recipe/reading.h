// How a file is read, where its contents do not settle that.
#pragma once

#include "kernels/api/geometry.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace hololoupe {

/// Which part of a stack with several axes is meant.
struct Selection {
    std::map<std::string, int> places; ///< By the name of the axis, counted from 0.
    bool isAsStored =
        false; ///< Every plane is a frame, in the order and the orientation in which it is stored.

    bool operator==(const Selection&) const = default;
};

inline constexpr std::array rawTypes = {"uint8", "uint16",  "uint32",  "int8",      "int16",
                                        "int32", "float32", "float64", "complex64", "complex128"};

/// A file that holds nothing but its frames, row by row, perhaps after a header that is skipped.
struct RawLayout {
    Size size;
    std::string type = "uint8"; ///< One of rawTypes.
    bool isBigEndian = false;
    std::uint64_t headerBytes = 0;

    bool operator==(const RawLayout&) const = default;
};

struct Reading {
    std::string dataset; ///< The array of a container. It may be empty where only one is an image.
    Selection selection;
    std::optional<RawLayout> raw;
    std::optional<Size> middle; ///< Only this much of the middle of each frame is read.

    bool operator==(const Reading&) const = default;
};

/// "channel=1,position=0", "stored" or "none". Like the other parsers here, it throws an Error for bad text.
Selection parseSelection(std::string_view text);
std::string selectionText(const Selection& selection);

/// "WxH".
Size parseSize(std::string_view text);
std::string sizeText(Size size);

/// "WxH:TYPE[:HEADER]", where "be" after the type means big-endian.
RawLayout parseRawLayout(std::string_view text);
std::string rawLayoutText(const RawLayout& layout);

} // namespace hololoupe
