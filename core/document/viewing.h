#pragma once

#include "core/base/json_reader.h"
#include "core/base/point.h"
#include "core/recipe/look.h"

#include <map>

namespace hololoupe {

/// How a document was being looked at. It is saved, but changing it is no edit.
struct Viewing {
    View view = View::Modulus;
    Split split = Split::None;
    std::map<View, LookChoice> looks;
    int frame = 0;
    int firstFrame = 0;           ///< Of the timeline's range.
    std::optional<int> lastFrame; ///< Without one, the range goes to the film's end.
    std::optional<double> playRate;
    std::optional<double> zoom; ///< Without one, the picture is fitted to the window.
    Point middle;               ///< The pixel in the middle of a zoomed picture.

    bool operator==(const Viewing&) const = default;
};

nlohmann::ordered_json writeViewing(const Viewing& viewing);
/// Throws an Error that names the key at fault.
Viewing readViewing(JsonReader& reader);

} // namespace hololoupe
