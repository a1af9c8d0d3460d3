#pragma once

#include "core/export/figure.h"
#include "core/formats/format.h"

#include <span>
#include <string>

namespace hololoupe {

/// One of the small pictures of a contact sheet.
struct Tile {
    Bitmap picture;
    double pitch = 0; ///< Metres from pixel to pixel.
    std::string caption;
};

/// Draws what needs a font. The programs bring one, which keeps their toolkit out of the core.
class Painter {
public:
    virtual ~Painter() = default;

    /// A small picture is enlarged by a whole factor, to give the legends room. Any thread may call these.
    virtual Bitmap paint(const Figure& figure) const = 0;
    /// The bytes of a file in which all but the pictures are vectors and text.
    virtual std::string draw(const Figure& figure, Drawing format) const = 0;
    /// Rows of tiles, each with its scale bar and its caption.
    virtual Bitmap contactSheet(std::span<const Tile> tiles) const = 0;
};

} // namespace hololoupe
