#pragma once

#include <algorithm>
#include <cstddef>

namespace hololoupe {

struct Size {
    int width = 0;
    int height = 0;

    std::size_t area() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
    bool operator==(const Size& other) const { return width == other.width && height == other.height; }
    bool operator!=(const Size& other) const { return !(*this == other); }
};

/// Whole pixels, from (x, y) to just before (x + width, y + height).
struct Region {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    static Region whole(Size size) { return {0, 0, size.width, size.height}; }

    Size size() const { return {width, height}; }
    bool empty() const { return width <= 0 || height <= 0; }
    bool contains(int column, int row) const {
        return column >= x && column < x + width && row >= y && row < y + height;
    }
    Region grown(int margin) const {
        return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    }
    Region intersected(const Region& other) const {
        const int left = std::max(x, other.x);
        const int top = std::max(y, other.y);
        return {left, top, std::max(0, std::min(x + width, other.x + other.width) - left),
                std::max(0, std::min(y + height, other.y + other.height) - top)};
    }
    /// The least region that holds both.
    Region united(const Region& other) const {
        const int left = std::min(x, other.x);
        const int top = std::min(y, other.y);
        return {left, top, std::max(x + width, other.x + other.width) - left,
                std::max(y + height, other.y + other.height) - top};
    }
    bool operator==(const Region& other) const {
        return x == other.x && y == other.y && size() == other.size();
    }
    bool operator!=(const Region& other) const { return !(*this == other); }
};

} // namespace hololoupe
