#include "core/formats/arrays/array_export.h"

#include <algorithm>
#include <utility>

namespace hololoupe {

std::vector<std::pair<const char*, double>> scaleNumbersOf(const ValueLayout& layout) {
    std::vector<std::pair<const char*, double>> numbers = {{"pixel_size_m", layout.pitch},
                                                           {"pixel_height_m", layout.rowPitch},
                                                           {"z_step_m", layout.spacing},
                                                           {"frame_interval_s", layout.interval}};
    std::erase_if(numbers, [](const auto& number) { return number.second == 0; });
    if (layout.firstDepth)
        numbers.emplace_back("z_m", *layout.firstDepth);
    return numbers;
}

bool areAllOfExport(std::span<const std::string> names) {
    const auto numbers =
        scaleNumbersOf({.pitch = 1, .rowPitch = 1, .spacing = 1, .interval = 1, .firstDepth = 0});
    return std::ranges::all_of(names, [&](const std::string& name) {
        return name == valuesName || name == recipeName || name == unitName ||
               std::ranges::any_of(numbers, [&](const auto& number) { return name == number.first; });
    });
}

std::string matHeader(bool isHdf5) {
    constexpr std::size_t textBytes = 116, subsystemBytes = 8;
    std::string header = isHdf5 ? "MATLAB 7.3 MAT-file, Created by: HoloLoupe HDF5 schema 1.00 ."
                                : "MATLAB 5.0 MAT-file, Created by: HoloLoupe";
    header.resize(textBytes, ' ');
    return header.append(subsystemBytes + 1, '\0') + (isHdf5 ? "\2IM" : "\1IM");
}

Image byColumns(const Image& plane) {
    const auto transpose = [size = plane.size()]<class Sample>(const Pixels<Sample>& rows) {
        constexpr int strip = 16;
        Pixels<Sample> columns(rows.size());
        for (int top = 0; top < size.height; top += strip)
            for (std::size_t x = 0; std::cmp_less(x, size.width); ++x)
                for (std::size_t y = top; std::cmp_less(y, std::min(top + strip, size.height)); ++y)
                    columns[x * size.height + y] = rows[y * size.width + x];
        return Image({size.height, size.width}, std::move(columns));
    };
    return std::visit(transpose, plane.samples());
}

} // namespace hololoupe
