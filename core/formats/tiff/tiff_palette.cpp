#include "core/formats/tiff/tiff_palette.h"

#include "core/base/error.h"

#include <algorithm>
#include <array>

namespace hololoupe {
namespace {

/// Entries have 16 bits, and programs widen their 8-bit colours by 257, by 256 or not at all.
bool narrowToEightBits(std::vector<std::vector<std::uint16_t>>& tables) {
    for (const int factor : {257, 256, 1}) {
        const auto widened = [&](int entry) { return entry % factor == 0 && entry / factor < 256; };
        if (!std::ranges::all_of(tables,
                                 [&](const auto& table) { return std::ranges::all_of(table, widened); }))
            continue;
        for (auto& table : tables)
            for (std::uint16_t& entry : table)
                entry /= factor;
        return true;
    }
    return false;
}

template <class Sample>
Image lookUp(const Image& indices, const std::vector<std::uint16_t>& table) {
    Pixels<Sample> samples(indices.size().area());
    const auto entry = [&](std::size_t index) { return static_cast<Sample>(table[index]); };
    if (indices.holds<std::uint8_t>())
        std::ranges::transform(indices.as<std::uint8_t>(), samples.begin(), entry);
    else
        std::ranges::transform(indices.as<std::uint16_t>(), samples.begin(), entry);
    return {indices.size(), std::move(samples)};
}

} // namespace

TiffPalette::TiffPalette(const TiffFile& file, int indexBits) {
    std::array<const std::uint16_t*, 3> maps{};
    if (indexBits > 16 || !TIFFGetField(file.handle(), TIFFTAG_COLORMAP, &maps[0], &maps[1], &maps[2]))
        throw Error("the TIFF file is damaged: its palette is missing");
    for (const std::uint16_t* map : maps)
        tables_.emplace_back(map, map + (1 << indexBits));
    if (tables_[0] == tables_[1] && tables_[1] == tables_[2])
        tables_.resize(1);
    eightBit_ = narrowToEightBits(tables_);
}

std::vector<Image> TiffPalette::resolve(const Image& indices) const {
    std::vector<Image> planes;
    planes.reserve(tables_.size());
    for (const auto& table : tables_)
        planes.push_back(eightBit_ ? lookUp<std::uint8_t>(indices, table)
                                   : lookUp<std::uint16_t>(indices, table));
    return planes;
}

} // namespace hololoupe
