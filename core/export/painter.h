#pragma once

#include "core/base/bitmap.h"
#include "core/recipe/look.h"

#include <span>
#include <string>

namespace hololoupe {

/// What is drawn over an exported picture.
struct Legends {
    double pitch = 0; ///< Metres from pixel to pixel, for a scale bar. With 0 there is none.
    std::optional<Look> colourBar;
    View view = View::Modulus; ///< It gives the colour bar its unit.
};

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

    /// A small picture is enlarged by a whole factor, to give the legends room. Any thread may call it.
    virtual Bitmap withLegends(const Bitmap& picture, const Legends& legends) const = 0;
    /// Rows of tiles, each with its scale bar and its caption.
    virtual Bitmap contactSheet(std::span<const Tile> tiles) const = 0;
};

} // namespace hololoupe
