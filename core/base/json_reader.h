#pragma once

#include "core/base/length.h"
#include "core/base/names.h"

#include <nlohmann/json.hpp>

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace hololoupe {

/// Parses JSON that people may have edited: a BOM and comments pass, deep nesting does not.
nlohmann::json parseJson(std::string_view text);

/// The object that another program left among a file's metadata, up to the first NUL. It is null if the text
/// is damaged, which must not keep the pixels from being shown.
nlohmann::json jsonObjectIn(std::string_view text);

struct FileFormat {
    const char* name;
    const char* description;
    int version; ///< The newest that this program knows.
};

/// Reads the members of one JSON object, with errors that name the key. An absent or null member leaves
/// its target as it is.
class JsonReader {
public:
    /// `where` prefixes the keys in messages, such as "optics.".
    JsonReader(const nlohmann::json& object, std::string where);

    bool has(const std::string& key) const;
    /// Unlike has(), this counts a member that is null.
    bool mentions(const std::string& key) const;
    void skip(const std::string& key) { taken_.insert(key); }
    void require(std::initializer_list<const char*> keys) const;
    /// Reads "format" and "version", and refuses another format or a newer version. Returns the version.
    int requireFormat(const FileFormat& format);

    void read(const std::string& key, double& target);
    void read(const std::string& key, int& target);
    void read(const std::string& key, bool& target);
    void read(const std::string& key, std::string& target);
    void read(const std::string& key, std::vector<std::string>& target);
    void read(const std::string& key, std::vector<double>& target);
    /// Metres, or text with a unit.
    void readLength(const std::string& key, double& target);

    template <class Value>
    void read(const std::string& key, std::optional<Value>& target) {
        if (take(key))
            read(key, target.emplace());
    }

    /// Reads text, and hands it to `parse`.
    template <class Value>
    void readParsed(const std::string& key, Value& target, Value (*parse)(std::string_view)) {
        convert(key, [&](const nlohmann::json& value) { target = parse(textOf(value)); });
    }

    template <class Enum>
    void readName(const std::string& key, Enum& target) {
        readParsed(key, target, fromName<Enum>);
    }

    /// Hands a reader of the member to `use`.
    template <class Use>
    void readObject(const std::string& key, Use use) {
        if (const nlohmann::json* value = take(key))
            readWhole(*value, where_ + key + ".", use);
    }

    /// Hands a reader of each element to `use`.
    template <class Use>
    void readObjects(const std::string& key, Use use) {
        std::size_t index = 0;
        for (const nlohmann::json& element : takeArray(key))
            readWhole(element, fmt::format("{}{}[{}].", where_, key, index++), use);
    }

    /// Refuses the keys that were not read: a misspelt one would otherwise change a result in silence.
    void finish() const;

private:
    template <class Use>
    static void readWhole(const nlohmann::json& object, std::string where, Use& use) {
        JsonReader reader(object, std::move(where));
        use(reader);
        reader.finish();
    }

    template <class Convert>
    void convert(const std::string& key, Convert conversion) {
        try {
            if (const nlohmann::json* value = take(key))
                conversion(*value);
        } catch (const Error& error) {
            throw Error("{}{}: {}", where_, key, error.what());
        }
    }

    const nlohmann::json* take(const std::string& key);
    const nlohmann::json& takeArray(const std::string& key);
    static std::string textOf(const nlohmann::json& value);

    const nlohmann::json& object_;
    std::string where_;
    std::set<std::string> taken_;
};

} // namespace hololoupe
