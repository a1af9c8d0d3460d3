#include "core/recipe/settings/settings_json.h"
#include <map>

namespace hololoupe {
namespace {

/// The object that holds a setting and its key in there, or else its key twice.
std::pair<std::string, std::string> keysOf(const Setting& setting) {
    const std::vector<std::string_view> parts = split(setting.key, '.');
    return {std::string(parts.front()), std::string(parts.back())};
}

void readSetting(JsonReader& reader, const Setting& setting, Recipe& recipe,
                 const std::filesystem::path& folder) {
    const std::string key = keysOf(setting).second;
    // Programs write null for a number that is NaN, and taking the default for it would hide that.
    const bool needsNumber =
        setting.value.type == SettingValue::Type::Number && !setting.open && setting.value.absentWord.empty();
    if (needsNumber ? reader.mentions(key) : reader.has(key))
        setting.value.read(reader, key, folder, recipe);
    else
        reader.skip(key);
}

} // namespace

void writeSettings(RecipeJson& json, const Recipe& recipe, const std::filesystem::path& folder,
                   std::string_view prefix) {
    for (const Setting& setting : recipeSettings()) {
        if (!setting.key.starts_with(prefix))
            continue;
        const auto [outer, inner] = keysOf(setting);
        const bool isInOpenObject = json.contains(outer) && json[outer].is_null();
        if (setting.open && recipe.leftOpen.*setting.open)
            json[outer] = nullptr;
        else if (!isInOpenObject || !setting.isDefault(recipe))
            (outer == setting.key ? json : json[outer])[inner] = setting.value.write(recipe, folder);
    }
}

void readSettings(JsonReader& reader, Recipe& recipe, const std::filesystem::path& folder,
                  std::string_view prefix) {
    std::map<std::string, std::vector<const Setting*>> byObject;
    for (const Setting& setting : recipeSettings()) {
        if (!setting.key.starts_with(prefix))
            continue;
        const std::string outer = keysOf(setting).first;
        if (setting.open)
            recipe.leftOpen.*setting.open = !reader.has(outer);
        if (outer == setting.key)
            readSetting(reader, setting, recipe, folder);
        else
            byObject[outer].push_back(&setting);
    }
    for (const auto& object : byObject)
        reader.readObject(object.first, [&](JsonReader& members) {
            for (const Setting* setting : object.second)
                readSetting(members, *setting, recipe, folder);
        });
}

} // namespace hololoupe
