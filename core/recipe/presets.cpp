#include "core/recipe/presets.h"

#include "core/base/json_reader.h"
#include "core/recipe/recipe.h"
#include "core/recipe/settings/setting.h"
#include "core/recipe/settings/settings_json.h"

namespace hololoupe {
namespace {

constexpr std::string_view opticsKeys = "optics.";
constexpr FileFormat presetsFormat{"hololoupe-presets", "list of presets", 2};

} // namespace

std::string presetsToJson(const Presets& presets) {
    nlohmann::ordered_json json = {{"format", presetsFormat.name},
                                   {"version", presetsFormat.version},
                                   {"presets", nlohmann::ordered_json::array()}};
    for (const auto& [name, optics] : presets) {
        RecipeJson preset = {{"name", name}};
        writeSettings(preset, {.optics = optics}, {}, opticsKeys);
        json["presets"].push_back(preset);
    }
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
        Recipe recipe;
        readSettings(preset, recipe, {}, opticsKeys);
        validate(recipe);
        presets[name] = recipe.optics;
    });
    reader.finish();
    return presets;
}

} // namespace hololoupe
