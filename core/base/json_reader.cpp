#include "core/base/json_reader.h"

#include <cctype>
#include <cmath>
#include <limits>

namespace hololoupe {
namespace {

constexpr int maxJsonDepth = 64;

double numberOf(const nlohmann::json& value) {
    if (value.is_string())
        return parseNumber(value.get<std::string>());
    if (!value.is_number())
        throw Error("expected a number, found {}", value.type_name());
    return value.get<double>();
}

bool endsInUnit(std::string_view text) {
    const std::size_t last = text.find_last_not_of(' ');
    return last != std::string_view::npos && std::isalpha(static_cast<unsigned char>(text[last]));
}

/// Counts brackets outside strings and comments. The parser's own callback could tell the depth too, but it
/// takes quadratic time over a long list of objects.
void refuseDeepNesting(std::string_view text) {
    int depth = 0;
    bool inString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"')
            inString = !inString;
        else if (inString)
            at += letter == '\\' ? 1 : 0;
        else if (text.substr(at).starts_with("//"))
            at = std::min(text.find_first_of("\r\n", at), text.size());
        else if (text.substr(at).starts_with("/*"))
            at = std::min(text.find("*/", at + 2), text.size()) + 1;
        else if (letter == ']' || letter == '}')
            --depth;
        else if ((letter == '[' || letter == '{') && ++depth > maxJsonDepth)
            throw Error("it nests deeper than the limit of {} levels", maxJsonDepth);
    }
}

} // namespace

nlohmann::json parseJson(std::string_view text) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        throw Error("it is UTF-16 text: save it as UTF-8");
    refuseDeepNesting(text);
    try {
        return nlohmann::json::parse(text, nullptr, true, true);
    } catch (const nlohmann::json::exception& problem) {
        const std::string_view message = problem.what();
        throw Error("it is not valid JSON: {}", message.substr(message.find("] ") + 2, 200));
    }
}

nlohmann::json jsonObjectIn(std::string_view text) try {
    nlohmann::json json = parseJson(text.substr(0, text.find('\0')));
    return json.is_object() ? json : nlohmann::json();
} catch (const Error&) {
    return {};
}

JsonReader::JsonReader(const nlohmann::json& object, std::string where)
    : object_(object), where_(std::move(where)) {
    if (!object.is_object())
        throw Error("{}: expected an object, found {}",
                    where_.empty() ? "top level" : where_.substr(0, where_.size() - 1), object.type_name());
}

bool JsonReader::has(const std::string& key) const {
    const auto member = object_.find(key);
    return member != object_.end() && !member->is_null();
}

bool JsonReader::mentions(const std::string& key) const {
    return object_.contains(key);
}

void JsonReader::require(std::initializer_list<const char*> keys) const {
    for (const char* key : keys)
        if (!has(key))
            throw Error("{}{} is missing", where_, key);
}

int JsonReader::requireFormat(const FileFormat& format) {
    std::string name;
    read("format", name);
    if (name != format.name)
        throw Error("it is not a HoloLoupe {}", format.description);
    int version = 0;
    require({"version"});
    read("version", version);
    if (version > format.version)
        throw Error("it has format version {}, from a newer HoloLoupe; this one reads up to version {}",
                    version, format.version);
    return version;
}

void JsonReader::read(const std::string& key, double& target) {
    // Programs write null for a number that is NaN, and taking the default for it would hide that.
    if (object_.contains(key) && !has(key))
        throw Error("{}{}: expected a number, found null", where_, key);
    convert(key, [&](const nlohmann::json& value) { target = numberOf(value); });
}

void JsonReader::read(const std::string& key, int& target) {
    convert(key, [&](const nlohmann::json& value) {
        const double number = numberOf(value);
        if (number != std::floor(number) || std::abs(number) > std::numeric_limits<int>::max())
            throw Error("expected a whole number, found {}", number);
        target = static_cast<int>(number);
    });
}

void JsonReader::read(const std::string& key, bool& target) {
    convert(key, [&](const nlohmann::json& value) {
        if (!value.is_boolean())
            throw Error("expected true or false, found {}", value.type_name());
        target = value.get<bool>();
    });
}

void JsonReader::read(const std::string& key, std::string& target) {
    convert(key, [&](const nlohmann::json& value) { target = textOf(value); });
}

void JsonReader::read(const std::string& key, std::vector<std::string>& target) {
    const nlohmann::json& list = takeArray(key);
    convert(key, [&](const nlohmann::json&) {
        target.clear();
        for (const nlohmann::json& element : list)
            target.push_back(textOf(element));
    });
}

void JsonReader::read(const std::string& key, std::vector<double>& target) {
    const nlohmann::json& list = takeArray(key);
    convert(key, [&](const nlohmann::json&) {
        target.clear();
        for (const nlohmann::json& element : list)
            target.push_back(numberOf(element));
    });
}

void JsonReader::readLength(const std::string& key, double& target) {
    convert(key, [&](const nlohmann::json& value) {
        target =
            value.is_string() && endsInUnit(textOf(value)) ? parseLength(textOf(value)) : numberOf(value);
    });
}

void JsonReader::finish() const {
    for (const auto& member : object_.items())
        if (!taken_.contains(member.key()))
            throw Error("{}{} is not a key that this version knows", where_, member.key());
}

const nlohmann::json* JsonReader::take(const std::string& key) {
    taken_.insert(key);
    return has(key) ? &object_.at(key) : nullptr;
}

const nlohmann::json& JsonReader::takeArray(const std::string& key) {
    static const nlohmann::json none = nlohmann::json::array();
    const nlohmann::json* value = take(key);
    if (value && !value->is_array())
        throw Error("{}{}: expected a list, found {}", where_, key, value->type_name());
    return value ? *value : none;
}

std::string JsonReader::textOf(const nlohmann::json& value) {
    if (!value.is_string())
        throw Error("expected text, found {}", value.type_name());
    return value.get<std::string>();
}

} // namespace hololoupe
