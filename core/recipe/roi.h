#pragma once

#include "core/base/names.h"
#include "core/base/outline.h"
#include "core/base/raster.h"

namespace hololoupe {

/// A region of interest: an area or a line that the user has drawn and named.
struct Roi {
    enum class Shape { Rectangle, Ellipse, Polygon, Freehand, Line, Polyline };

    std::string name;
    Shape shape = Shape::Rectangle;
    std::vector<Point> points; ///< A rectangle or an ellipse has two opposite corners of its box.

    /// The rectangle that holds exactly these pixels, or the ellipse within it.
    static Roi around(Region pixels, Shape shape = Shape::Rectangle);

    bool isLine() const { return shape == Shape::Line || shape == Shape::Polyline; }
    bool isBoxed() const { return shape == Shape::Rectangle || shape == Shape::Ellipse; }
    /// The edge of an area, or the course of a line.
    Outline outline() const;
    /// The pixels whose centres lie within the box around an area, or that a line's box touches.
    Region bounds() const;
    /// Those pixels of an area whose centres it encloses, over the part of its bounds that lies in `within`.
    Mask pixels(Region within) const;
    Roi movedBy(Point distance) const;

    bool operator==(const Roi&) const = default;
};
template <>
inline constexpr std::array namesOf<Roi::Shape> = {"rectangle", "ellipse", "polygon",
                                                   "freehand",  "line",    "polyline"};

/// Numbers those that have no name, and those that repeat an earlier one's, since a table tells them by name.
void giveUniqueNames(std::vector<Roi>& regions);

/// Throws an Error that names the first region that makes no sense.
void validate(const std::vector<Roi>& regions);

} // namespace hololoupe
