// How values become colours. None of this reaches the engine, or a file of values.
#pragma once

#include "core/base/colour_map.h"
#include "core/recipe/view.h"

#include <optional>
#include <span>

namespace hololoupe {

/// The values at the two ends of a colour map.
struct Limits {
    float low = 0;
    float high = 1;

    bool operator==(const Limits&) const = default;
};

struct Look {
    ColourMap map = ColourMap::Grey;
    Limits limits;

    /// The palette entry for a value; the display's shader does the same.
    int indexOf(float value) const {
        const float place = (value - limits.low) / (limits.high - limits.low) * 256;
        return place >= 255 ? 255 : place > 0 ? static_cast<int>(place) : 0;
    }

    bool operator==(const Look&) const = default;
};

/// What the user chose; the rest follows the picture.
struct LookChoice {
    std::optional<ColourMap> map;
    std::optional<Limits> limits;

    bool operator==(const LookChoice&) const = default;
};

/// The range of a picture without its outliers. `samples` are finite values from all over it, in rising
/// order.
std::optional<Limits> bulkOf(View view, std::span<const float> samples);

/// Takes the same samples, or only the two ends of their bulk.
Look resolveLook(const LookChoice& choice, View view, std::span<const float> samples);

} // namespace hololoupe
