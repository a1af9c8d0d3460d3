#include "core/export/origin.h"

#include "core/base/json_reader.h"
#include "core/document/recipe_file.h"
#include "core/export/record.h"
#include "core/formats/tables/csv_writer.h"
#include "core/recipe/recipe_json.h"

namespace hololoupe {

Origin originAfter(const std::filesystem::path& source, std::string job, nlohmann::json options) {
    const std::optional<Recipe> recipe = recipeInside(source);
    if (recipe)
        options["after"] = parseJson(embeddedRecordOf(source).value_or("{}"))[exportKey];
    return {std::move(job), recipe.value_or(Recipe()), std::move(options)};
}

std::string recordOf(const Origin& origin, const std::filesystem::path& file) {
    Recipe recipe = recordedIn(file.parent_path(), origin.recipe);
    if (recipe.input.empty()) // Each recording of a batch has decided these for itself.
        recipe.leftOpen = origin.recipe.leftOpen;
    auto record = nlohmann::ordered_json::parse(recipeToJson(recipe, file.parent_path()));
    record[exportKey] = {{"job", origin.job}, {"program", "HoloLoupe " HOLOLOUPE_VERSION}};
    record[exportKey].update(nlohmann::ordered_json(origin.options));
    return record.dump(2, ' ', true, nlohmann::json::error_handler_t::replace) + '\n';
}

void commitWithRecord(AtomicFile& output, const std::filesystem::path& file, std::string_view record) {
    const std::filesystem::path place = recipeFileBeside(file);
    if (isForeignFile(place))
        throw Error("{}: its record would overwrite {}: move that, or choose another name", file.string(),
                    place.filename().string());
    output.close();
    auto json = nlohmann::ordered_json::parse(record);
    json[exportKey][fingerprintNote] = fingerprintOfFile(output.temporaryPath());
    AtomicFile beside(place);
    beside.write(json.dump(2, ' ', true) + '\n');
    beside.close();
    output.commit();
    beside.commit();
}

void exportTable(const std::filesystem::path& file, const Table& table, const Origin& origin) {
    AtomicFile output(file);
    writeTable(output, table);
    commitWithRecord(output, file, recordOf(origin, file));
}

} // namespace hololoupe
