#include "core/document/document_text.h"

#include "core/document/results_json.h"
#include "core/formats/packed_json.h"
#include "core/recipe/path_json.h"
#include "core/recipe/recipe_json.h"

namespace hololoupe {
namespace {

/// Where the string of the key "results" starts, after its quote. Within a string a quote has a backslash
/// before it, so no user's text can pass for the key.
std::size_t startOfResults(std::string_view text) {
    constexpr std::string_view key = "\"results\"", space = " \t\r\n";
    for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key, at + 1)) {
        const std::size_t colon = std::min(text.find_first_not_of(space, at + key.size()), text.size() - 1),
                          quote = text.find_first_not_of(space, colon + 1);
        if (text[colon] == ':' && quote != std::string::npos && text[quote] == '"')
            return quote + 1;
    }
    return std::string::npos;
}

} // namespace

void requireRecipeFits(std::size_t bytes) {
    if (bytes > maxRecipeBytes)
        throw Error("its {} bytes are over the limit of {} ({} MB) for a recipe: delete some of its cleans "
                    "or regions",
                    bytes, maxRecipeBytes, maxRecipeBytes >> 20);
}

DocumentText DocumentText::of(std::string whole) {
    const std::size_t start = startOfResults(whole);
    if (start == std::string::npos) {
        requireRecipeFits(whole.size());
        return {std::move(whole)};
    }
    const std::size_t end = whole.find('"', start);
    if (end == std::string::npos)
        throw Error("the file is cut short: it ends within its results");
    requireRecipeFits(whole.size() - (end - start));
    DocumentText text{whole.substr(0, start) + whole.substr(end)};
    whole.resize(end);
    text.results = std::move(whole.erase(0, start));
    return text;
}

std::string DocumentText::revision() const {
    return digestOf(json + results.substr(0, packedChecksumLength));
}

std::string documentToText(const Recipe& recipe, const Work& work, const SavedAs& savedAs,
                           const std::filesystem::path& folder) {
    auto json = nlohmann::ordered_json::parse(recipeToJson(recipe, folder));
    if (work.viewing)
        json["view"] = writeViewing(*work.viewing);
    if (!savedAs.file.empty())
        json["unsaved"] = {{"file", writePath(savedAs.file, folder)}, {"revision", savedAs.revision}};
    if (work.results)
        json["results"] = "";
    std::string text = json.dump(2, ' ', true) + '\n';
    requireRecipeFits(text.size());
    if (work.results)
        text.insert(startOfResults(text), packedResults(*work.results, folder));
    if (text.size() > maxDocumentBytes)
        throw Error("its results are over the limit of {} GB for a document: export them as tables",
                    maxDocumentBytes >> 30);
    return text;
}

StoredDocument workInText(const DocumentText& text, const std::filesystem::path& folder) {
    const nlohmann::json json = parseJson(text.json);
    JsonReader reader(json, "");
    StoredDocument stored{.revision = text.revision()};
    reader.readObject("view", [&](JsonReader& view) { stored.work.viewing = readViewing(view); });
    reader.readObject("unsaved", [&](JsonReader& unsaved) {
        stored.savedAs.file = readPath(unsaved, "file", folder);
        unsaved.read("revision", stored.savedAs.revision);
    });
    if (reader.has("results"))
        stored.work.results = std::make_shared<Results>(unpackedResults(text.results, folder));
    return stored;
}

} // namespace hololoupe
