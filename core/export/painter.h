#pragma once

#include "core/base/bitmap.h"
#include "core/recipe/look.h"

namespace hololoupe {

/// What is drawn over an exported picture.
struct Legends {
    double pitch = 0; ///< Metres from pixel to pixel, for a scale bar. With 0 there is none.
    std::optional<Look> colourBar;
    View view = View::Modulus; ///< It gives the colour bar its unit.
};

/// Draws what needs a font. The programs bring one, which keeps their toolkit out of the core.
class Painter {
public:
    virtual ~Painter() = default;

    /// A small picture is enlarged by a whole factor, to give the legends room. Any thread may call it.
    virtual Bitmap withLegends(const Bitmap& picture, const Legends& legends) const = 0;
};

} // namespace hololoupe
