#include "core/formats/embedded_record.h"
#include "core/base/json_reader.h"
#include "core/formats/format.h"
#include "core/formats/registry.h"
#include "core/platform/input_file.h"
#include "core/recipe/recipe_json.h"

namespace hololoupe {

std::optional<std::string> embeddedRecordOf(const std::filesystem::path& path) {
    InputFile file(path);
    const Format* format = formatOf(file);
    const std::string text = format && format->readRecord ? format->readRecord(std::move(file))
                             : format                     ? ""
                                                          : recordBeside(path);
    // Other programs keep their own notes in the same places.
    if (text.size() > maxRecipeBytes || text.find("\"hololoupe-recipe\"") == std::string::npos)
        return std::nullopt;
    return text;
}

bool isExport(const std::filesystem::path& file) {
    try {
        return embeddedRecordOf(file).has_value();
    } catch (const Error&) {
        return false;
    }
}

std::filesystem::path recipeFileBeside(std::filesystem::path file) {
    return file += recipeExtension;
}

std::string recordBeside(const std::filesystem::path& file) {
    if (std::error_code absent; !is_regular_file(recipeFileBeside(file), absent))
        return {};
    const InputFile beside(recipeFileBeside(file));
    std::string text = beside.size() > maxRecipeBytes ? "" : beside.read(0, beside.size());
    // A recipe that was merely saved under this name says nothing of where the values came from.
    if (text.empty() || !isRecord(text))
        return {};
    // Another program may have written the file since.
    const std::string fingerprint = noteIn(text, fingerprintNote);
    return fingerprint.empty() || fingerprint == fingerprintOfFile(file) ? text : "";
}

std::string fingerprintOfFile(const std::filesystem::path& path) try {
    const InputFile file(path);
    const std::uint64_t piece = std::min<std::uint64_t>(file.size(), 64 << 10), last = file.size() - piece;
    return fmt::format("{}-{}", file.size(),
                       digestOf(file.read(0, piece) + file.read(last / 2, piece) + file.read(last, piece)));
} catch (const Error&) {
    return {};
}

bool isRecord(std::string_view json) {
    return parseJson(json).contains(exportKey);
}

std::string noteIn(std::string_view record, const char* name) {
    const nlohmann::json json = parseJson(record);
    const nlohmann::json::json_pointer note(fmt::format("/{}/{}", exportKey, name));
    return json.contains(note) && json[note].is_string() ? json[note].get<std::string>() : "";
}

} // namespace hololoupe
