#include "core/model/presets.h"

#include "core/model/optics_json.h"
#include "core/model/recipe.h"

namespace hololoupe {
namespace {

constexpr FileFormat presetsFormat{"hololoupe-presets", "list of presets", 2};

} // namespace

std::string presetsToJson(const Presets& presets) {
    nlohmann::ordered_json json = {{"format", presetsFormat.name},
                                   {"version", presetsFormat.version},
                                   {"presets", nlohmann::ordered_json::array()}};
    for (const auto& [name, optics] : presets)
        json["presets"].push_back({{"name", name}, {"optics", opticsToJson(optics)}});
    return json.dump(2) + "\n";
}

Presets presetsFromJson(std::string_view text) {
    const nlohmann::json json = parseJson(text);
    JsonReader reader(json, "");
    reader.requireFormat(presetsFormat);
    Presets presets;
    reader.readObjects("presets", [&](JsonReader& preset) {
        std::string name;
        preset.require({"name", "optics"});
        preset.read("name", name);
        preset.readObject("optics", [&](JsonReader& optics) { presets[name] = readOptics(optics); });
        validate(Recipe{.optics = presets[name]});
    });
    reader.finish();
    return presets;
}

} // namespace hololoupe
