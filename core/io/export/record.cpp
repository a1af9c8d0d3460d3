#include "core/io/export/record.h"

#include "core/io/export.h"
#include "core/model/json_reader.h"
#include "core/model/recipe_json.h"

#include <nlohmann/json.hpp>

namespace hololoupe {
namespace {

constexpr const char* exportKey = "export";

/// As --frames takes them, where it can.
std::string framesText(const std::vector<int>& frames) {
    if (const auto step = frameStepOf(frames))
        return fmt::format("{}:{}:{}", frames.front(), frames.back() + 1, *step);
    std::string text;
    for (const int frame : frames)
        text += fmt::format("{}{}", text.empty() ? "" : ",", frame);
    return text;
}

} // namespace

std::string recordOf(const ExportRequest& request) {
    auto record = nlohmann::ordered_json::parse(recipeToJson(request.recipe, request.file.parent_path()));
    auto& made = record[exportKey];
    made["view"] = nameOf(request.view);
    if (const QString unit = unitOf(request.view); !unit.isEmpty())
        made["unit"] = unit.toStdString();
    made["frames"] = framesText(request.frames);
    if (request.look.map)
        made["colour_map"] = nameOf(*request.look.map);
    if (const auto& limits = request.look.limits)
        made["limits"] = {limits->low, limits->high};
    if (request.frameRate > 0)
        made["rate"] = request.frameRate;
    for (const auto& [key, isSet] : {std::pair{"stack", request.overDepth},
                                     {"scale_bar", request.scaleBar},
                                     {"colour_bar", request.colourBar},
                                     {"16_bit", request.deepGrey}})
        if (isSet)
            made[key] = true;
    return record.dump(2, ' ', true) + "\n";
}

bool isRecord(std::string_view json) {
    return parseJson(json).contains(exportKey);
}

} // namespace hololoupe
