#pragma once

#include "core/model/json_reader.h"
#include "core/model/optics.h"

namespace hololoupe {

inline nlohmann::ordered_json opticsToJson(const Optics& optics) {
    using Json = nlohmann::ordered_json;
    const auto ifKnown = [](double length) { return length > 0 ? Json(length) : Json(nullptr); };
    Json json = {{"wavelength", ifKnown(optics.wavelength)},
                 {"pixel", ifKnown(optics.pixel)},
                 {"magnification", optics.magnification},
                 {"index", optics.index}};
    if (optics.pixelY > 0)
        json["pixel_y"] = optics.pixelY;
    return json;
}

inline Optics readOptics(JsonReader& reader) {
    Optics optics;
    reader.readLength("wavelength", optics.wavelength);
    reader.readLength("pixel", optics.pixel);
    reader.readLength("pixel_y", optics.pixelY);
    reader.read("magnification", optics.magnification);
    reader.read("index", optics.index);
    return optics;
}

} // namespace hololoupe
