// The types of value that a setting can have.
#pragma once

#include "core/recipe/settings/setting.h"
#include <functional>

namespace hololoupe::codecs {

using Folder = std::filesystem::path;
using Range = SettingValue::Range;

/// What SettingValue does for a recipe, done for a value of one type.
template <class Value>
struct Codec {
    SettingValue shape; ///< Only its type, form, choices and range are filled in.
    std::function<Value(std::string_view)> parse;
    std::function<std::string(const Value&)> print;
    /// It is only called for a key that is there and not null.
    std::function<Value(JsonReader&, const std::string& key, const Folder&)> read;
    std::function<RecipeJson(const Value&, const Folder&)> write;
    std::function<void(const Value&)> check = [](const Value&) {};
};

/// A value that is a JSON object, and that may be an item of a list.
template <class Value>
struct ObjectCodec : Codec<Value> {
    Value (*readMembers)(JsonReader&);
};

Codec<bool> onOff();
Codec<int> whole(Range range);
Codec<double> number(Range range);
Codec<double> length(Range range);
/// A recipe holds 0 while such a length is not known, so a user cannot give that.
Codec<double> positiveLength(Range range);
/// Numbers in one text, or "auto" for none.
Codec<std::vector<double>> numbers(const char* form, Range range);

ObjectCodec<Point> point();
ObjectCodec<Region> region(const char* subject);
ObjectCodec<Frequency> carrier();
ObjectCodec<FrequencyDisk> notch();
ObjectCodec<Band> band();
ObjectCodec<DepthRange> depthRange();

/// It is stored relative to the recipe's folder, so that a recipe can move together with its data.
Codec<std::filesystem::path> optionalFile();
Codec<Background> background();

/// The name of an array, where an empty one stands for none.
Codec<std::string> arrayName();

/// A value that is stored as a user spells it.
template <class Value, class Print>
Codec<Value> spelt(const char* form, Value (*parse)(std::string_view), Print print) {
    return {{.type = SettingValue::Type::Text, .form = form},
            parse,
            print,
            [parse](JsonReader& reader, const std::string& key, const Folder&) {
                Value value{};
                reader.readParsed(key, value, parse);
                return value;
            },
            [print](const Value& value, const Folder&) { return RecipeJson(print(value)); }};
}

template <class Enum>
Codec<Enum> choice(const char* form) {
    return {{.type = SettingValue::Type::Choice, .form = form, .choices = choicesOf<Enum>()},
            fromName<Enum>,
            nameOf<Enum>,
            [](JsonReader& reader, const std::string& key, const Folder&) {
                Enum value{};
                reader.readName(key, value);
                return value;
            },
            [](Enum value, const Folder&) { return RecipeJson(nameOf(value)); }};
}

/// A value that may be absent, which a user says with `word`.
template <class Value>
Codec<std::optional<Value>> orElse(const std::string& word, const Codec<Value>& inner) {
    using Optional = std::optional<Value>;
    SettingValue shape = inner.shape;
    shape.absentWord = word;
    return {shape,
            [=](std::string_view text) { return text == word ? Optional() : inner.parse(text); },
            [=](const Optional& value) { return value ? inner.print(*value) : word; },
            inner.read,
            [=](const Optional& value, const Folder& folder) {
                return value ? inner.write(*value, folder) : RecipeJson();
            },
            [=](const Optional& value) {
                if (value)
                    inner.check(*value);
            }};
}

/// The place in a recipe that these members lead to.
template <auto... members>
inline constexpr auto memberAt = [](auto& recipe) -> auto& {
    return (recipe.*....*members);
};

template <auto... members>
SettingValue withPlace(SettingValue value) {
    value.equal = [](const Recipe& one, const Recipe& other) {
        return memberAt<members...>(one) == memberAt<members...>(other);
    };
    value.copy = [](Recipe& target, const Recipe& source) {
        memberAt<members...>(target) = memberAt<members...>(source);
    };
    return value;
}

/// Binds a codec to a place in the recipe.
template <auto... members, class Value>
SettingValue at(const Codec<Value>& codec) {
    static constexpr auto place = memberAt<members...>;
    SettingValue value = withPlace<members...>(codec.shape);
    value.parse = [codec](Recipe& recipe, std::string_view text) { place(recipe) = codec.parse(text); };
    value.read = [codec](JsonReader& reader, const std::string& key, const Folder& folder, Recipe& recipe) {
        place(recipe) = codec.read(reader, key, folder);
    };
    value.check = [codec](const Recipe& recipe) { codec.check(place(recipe)); };
    value.print = [codec](const Recipe& recipe) { return std::vector{codec.print(place(recipe))}; };
    value.write = [codec](const Recipe& recipe, const Folder& folder) {
        return codec.write(place(recipe), folder);
    };
    return value;
}

/// Binds a codec to the items of a list in the recipe.
template <auto... members, class Item>
SettingValue eachAt(const ObjectCodec<Item>& codec) {
    static constexpr auto place = memberAt<members...>;
    SettingValue value = withPlace<members...>(codec.shape);
    value.isList = true;
    value.parse = [codec](Recipe& recipe, std::string_view text) {
        place(recipe).push_back(codec.parse(text));
    };
    value.read = [codec](JsonReader& reader, const std::string& key, const Folder&, Recipe& recipe) {
        reader.readObjects(key, [&](JsonReader& item) { place(recipe).push_back(codec.readMembers(item)); });
    };
    value.check = [codec](const Recipe& recipe) {
        std::ranges::for_each(place(recipe), std::cref(codec.check));
    };
    value.print = [codec](const Recipe& recipe) {
        std::vector<std::string> texts(place(recipe).size());
        std::ranges::transform(place(recipe), texts.begin(), codec.print);
        return texts;
    };
    value.write = [codec](const Recipe& recipe, const Folder& folder) {
        RecipeJson list = RecipeJson::array();
        for (const Item& item : place(recipe))
            list.push_back(codec.write(item, folder));
        return list;
    };
    return value;
}

} // namespace hololoupe::codecs
