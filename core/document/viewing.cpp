#include "core/document/viewing.h"

namespace hololoupe {

nlohmann::ordered_json writeViewing(const Viewing& viewing) {
    nlohmann::ordered_json json = {{"shown", nameOf(viewing.view)},
                                   {"split", nameOf(viewing.split)},
                                   {"frame", viewing.frame},
                                   {"first_frame", viewing.firstFrame}};
    if (viewing.lastFrame)
        json["last_frame"] = *viewing.lastFrame;
    if (viewing.playRate)
        json["play_rate"] = *viewing.playRate;
    if (viewing.zoom)
        json.update({{"zoom", *viewing.zoom}, {"x", viewing.middle.x}, {"y", viewing.middle.y}});
    for (const auto& [view, look] : viewing.looks) {
        nlohmann::ordered_json& stored = json["looks"].emplace_back();
        stored["view"] = nameOf(view);
        if (look.map)
            stored["colour_map"] = nameOf(*look.map);
        if (look.limits)
            stored["limits"] = {look.limits->low, look.limits->high};
    }
    return json;
}

Viewing readViewing(JsonReader& reader) {
    Viewing viewing;
    reader.readName("shown", viewing.view);
    reader.readName("split", viewing.split);
    reader.read("frame", viewing.frame);
    reader.read("first_frame", viewing.firstFrame);
    reader.read("last_frame", viewing.lastFrame);
    reader.read("play_rate", viewing.playRate);
    reader.read("zoom", viewing.zoom);
    reader.read("x", viewing.middle.x);
    reader.read("y", viewing.middle.y);
    if (viewing.view == View::Field || isSlice(viewing.view))
        throw Error("view.shown: the window cannot show {}", nameOf(viewing.view));
    reader.readObjects("looks", [&](JsonReader& stored) {
        View view = View::Modulus;
        std::vector<double> ends;
        stored.readName("view", view);
        stored.read("limits", ends);
        LookChoice& look = viewing.looks[view];
        if (stored.has("colour_map"))
            stored.readName("colour_map", look.map.emplace());
        stored.skip("colour_map");
        if (ends.empty())
            return;
        look.limits = {static_cast<float>(ends.front()), static_cast<float>(ends.back())};
        if (ends.size() != 2 || !(look.limits->low < look.limits->high) ||
            !std::isfinite(look.limits->high - look.limits->low))
            throw Error("view.looks: the limits of {} are not a low and a higher number", nameOf(view));
    });
    return viewing;
}

} // namespace hololoupe
