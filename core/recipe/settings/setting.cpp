#include "core/recipe/settings/setting.h"
#include "core/base/text.h"

namespace hololoupe {
namespace {

const Recipe& blankRecipe() {
    static const Recipe blank;
    return blank;
}

} // namespace

std::string Setting::keyword() const {
    return replacing(option, "-", "_") + (!value.isList ? "" : option.ends_with("ch") ? "es" : "s");
}

bool Setting::isDefault(const Recipe& recipe) const {
    return value.equal(recipe, blankRecipe());
}

void Setting::apply(Recipe& recipe, std::string_view text) const {
    if (open && text == "auto")
        return reset(recipe);
    const Recipe before = recipe;
    value.parse(recipe, text);
    if (open)
        recipe.leftOpen.*open = false;
    if (follow)
        follow(recipe, before);
}

void Setting::reset(Recipe& recipe) const {
    const Recipe before = recipe;
    value.copy(recipe, blankRecipe());
    if (open)
        recipe.leftOpen.*open = true;
    if (follow)
        follow(recipe, before);
}

const Setting& settingNamed(std::string_view option) {
    const auto found = std::ranges::find(recipeSettings(), option, &Setting::option);
    if (found == recipeSettings().end())
        throw std::logic_error(fmt::format("there is no setting {}", option));
    return *found;
}

void applyReadingSettings(Recipe& recipe, std::span<const GivenSetting> settings) {
    for (const auto& [setting, text] : settings)
        if (setting->outdates == Setting::Outdates::Reading)
            text ? setting->apply(recipe, *text) : setting->reset(recipe);
}

bool areRecognisedAlike(const Recipe& one, const Recipe& other) {
    return one.leftOpen == other.leftOpen &&
           std::ranges::all_of(recipeSettings(), [&](const Setting& setting) {
               return setting.outdates == Setting::Outdates::Picture || setting.value.equal(one, other);
           });
}

void requireWithin(const SettingValue::Range& range, double value) {
    if (!(value >= range.low && value <= range.high))
        throw Error("{0} must lie between {1}{4} and {2}{4}, not {3}{4}", range.subject, range.low,
                    range.high, value, range.unit);
}

} // namespace hololoupe
