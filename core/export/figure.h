// What an exported picture shows, apart from how it is drawn.
#pragma once

#include "core/base/bitmap.h"
#include "core/base/outline.h"
#include "core/recipe/look.h"

namespace hololoupe {

/// A shape that is drawn over a picture, in the picture's own pixels.
struct Mark {
    enum class Shape { Area, Path, Ellipse };

    Shape shape = Shape::Area;
    std::vector<Point> points; ///< An ellipse has two opposite corners of its box.
    std::uint32_t colour = 0;  ///< 0xRRGGBB.
    std::string label;
};

/// One picture of a figure, with all that is drawn over it.
struct Panel {
    Bitmap picture;
    Point corner;     ///< Its first pixel, where marks count from the whole image's.
    double pitch = 0; ///< Metres from pixel to pixel, for a scale bar. With 0 there is none.
    std::optional<Look> colourBar;
    View view = View::Modulus; ///< It gives the colour bar its unit.
    std::string caption, stamp;
    std::vector<Mark> marks;
};

/// The width of a journal's column, which vectors and plots get unless one is given.
inline constexpr double columnMillimetres = 85;

/// A figure's size on paper.
struct Page {
    double millimetres = 0; ///< Its width. With 0 a picture keeps its own pixels.
    double dotsPerInch = 300;

    int dots() const { return static_cast<int>(std::lround(millimetres / 25.4 * dotsPerInch)); }
    /// Throws an Error for a page that is too small to read, or too large to hold.
    void validate() const;
};

struct Figure {
    std::vector<Panel> panels; ///< They stand side by side.
    Page page;

    /// True if it is only its one picture's pixels.
    bool isBare() const;
};

} // namespace hololoupe
