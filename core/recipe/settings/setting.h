#pragma once

#include "core/base/json_reader.h"
#include "core/recipe/recipe.h"
#include "core/recipe/recording.h"
#include <functional>
#include <nlohmann/json.hpp>

namespace hololoupe {

using RecipeJson = nlohmann::ordered_json;

/// How a setting's value is spelt, stored and checked. codecs.h makes these.
struct SettingValue {
    enum class Type { Other, Switch, Choice, Whole, Number, Length, Text };

    struct Range {
        const char* subject; ///< Names the value in a message: "the wavelength".
        double low, high;
        const char* unit = ""; ///< With the space before it.
    };

    Type type = Type::Other;
    std::string form;                 ///< What the help calls the value, such as "X,Y,W,H".
    std::vector<std::string> choices; ///< All that it may be, if they are few.
    std::optional<Range> range;
    std::string absentWord; ///< "none" or "auto", if the value may be absent.
    bool isList = false;    ///< Each text adds one item.

    /// These throw an Error that names what is wrong.
    std::function<void(Recipe&, std::string_view text)> parse;
    std::function<void(JsonReader&, const std::string& key, const std::filesystem::path& folder, Recipe&)>
        read;
    std::function<void(const Recipe&)> check;

    /// One text for each time that the option is given, which parse() takes back without loss.
    std::function<std::vector<std::string>(const Recipe&)> print;
    std::function<RecipeJson(const Recipe&, const std::filesystem::path& folder)> write;
    std::function<bool(const Recipe&, const Recipe&)> equal;
    std::function<void(Recipe& target, const Recipe& source)> copy;
};

/// One setting of a recipe. The recipe's JSON, the options, a copied command, Python's keywords and the
/// window's plain controls all follow from these.
struct Setting {
    enum class Group { Recipe, Files, FringesAndPhase };
    /// The first stage that a change puts out of date.
    enum class Outdates { Reading, Recognition, Picture };
    /// When a copied command gives the default too, since a file might tell another value.
    enum class Spelt { IfChanged, WithOptics, Always };
    enum class Panel { None, Recording, Optics, Wave, Filter, Phase };

    /// The recipes on which a setting has an effect. Others get the warning "`effect`, since `reason`."
    struct Scope {
        bool (*holds)(const Recipe&) = nullptr;
        const char* effect = nullptr;
        const char* reason = nullptr; ///< Without one, the kind of hologram is named.
    };

    /// The window makes a plain control for a setting that names a panel. The others have hand-made ones.
    struct Control {
        Panel panel = Panel::None;
        const char* title = "";
        const char* tip = nullptr;       ///< Without one, the help is shown.
        std::vector<const char*> labels; ///< Of the choices, where their names will not do.
    };

    std::string option; ///< Without its dashes.
    std::string key;    ///< In the JSON, where a dot goes into an object.
    SettingValue value;
    std::string help;
    Group group = Group::Recipe;
    Outdates outdates = Outdates::Recognition;
    bool LeftOpen::*open = nullptr; ///< It is set where the recording decides a value that nobody gave.
    Scope scope;
    Spelt spelt = Spelt::IfChanged;
    Control control;
    /// Changes what must follow, after a user has changed this setting.
    void (*follow)(Recipe& recipe, const Recipe& before) = nullptr;
    const char* helpToSwitchOff = nullptr; ///< With one, a switch is the two flags --NAME and --no-NAME.

    /// The option with underscores, and in the plural for a list.
    std::string keyword() const;
    bool suits(const Recipe& recipe) const { return !scope.holds || scope.holds(recipe); }
    bool isDefault(const Recipe& recipe) const;

    /// Takes what a user typed. "auto" leaves the setting to the recording, where that can decide it.
    void apply(Recipe& recipe, std::string_view text) const;
    void reset(Recipe& recipe) const;
};

/// In the order in which they are listed and applied.
const std::vector<Setting>& recipeSettings();
/// By its option, which must exist.
const Setting& settingNamed(std::string_view option);

/// A setting as a user gave it. Without a text it goes back to its default.
struct GivenSetting {
    const Setting* setting;
    std::optional<std::string> text;
};

/// Applies those that say how the input is read, which must be known before it is opened.
void applyReadingSettings(Recipe& recipe, std::span<const GivenSetting> settings);

/// True if the two differ in nothing that recognising a recording depends on.
bool areRecognisedAlike(const Recipe& one, const Recipe& other);

/// Throws an Error for a value outside the range, and for NaN.
void requireWithin(const SettingValue::Range& range, double value);

} // namespace hololoupe
