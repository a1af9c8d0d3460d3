#include "core/recipe/recipe_json.h"

#include "core/recipe/path_json.h"
#include "core/recipe/settings/codecs.h"
#include "core/recipe/settings/settings_json.h"

namespace hololoupe {
namespace {

constexpr FileFormat recipeFormat{"hololoupe-recipe", "recipe", recipeVersion};

RecipeJson writeClean(const Clean& clean, const codecs::ObjectCodec<Point>& point) {
    RecipeJson json = point.write(clean.centre, {});
    json.update({{"z", clean.z}, {"radius", clean.radius}, {"kind", nameOf(clean.kind)}});
    for (const Point& next : clean.stroke)
        json["stroke"].push_back(point.write(next, {}));
    if (clean.findsOutline)
        json["finds_outline"] = true;
    for (const Point& corner : clean.outline)
        json["outline"].push_back(point.write(corner, {}));
    if (clean.isAlone)
        json["alone"] = true;
    if (clean.series)
        json["series"] = *clean.series;
    if (!clean.enabled)
        json["enabled"] = false;
    if (clean.frame)
        json["frame"] = *clean.frame;
    return json;
}

Clean readClean(JsonReader& reader, const Kind& kind, const codecs::ObjectCodec<Point>& point) {
    Clean clean{.centre = point.readMembers(reader), .kind = kind.defaultClean()};
    reader.require({"z", "radius"});
    reader.readLength("z", clean.z);
    reader.read("radius", clean.radius);
    reader.readName("kind", clean.kind);
    reader.readObjects("stroke", [&](JsonReader& next) { clean.stroke.push_back(point.readMembers(next)); });
    reader.readObjects("outline",
                       [&](JsonReader& corner) { clean.outline.push_back(point.readMembers(corner)); });
    reader.read("finds_outline", clean.findsOutline);
    reader.read("alone", clean.isAlone);
    reader.read("series", clean.series);
    reader.read("enabled", clean.enabled);
    reader.read("frame", clean.frame);
    return clean;
}

RecipeJson writeRoi(const Roi& region) {
    RecipeJson json = {{"name", region.name}, {"shape", nameOf(region.shape)}};
    for (const Point point : region.points) {
        json["x"].push_back(point.x);
        json["y"].push_back(point.y);
    }
    return json;
}

Roi readRoi(JsonReader& reader) {
    Roi region;
    std::vector<double> xs, ys;
    reader.require({"shape", "x", "y"});
    reader.read("name", region.name);
    reader.readName("shape", region.shape);
    reader.read("x", xs);
    reader.read("y", ys);
    if (xs.size() != ys.size())
        throw Error("the region \"{}\" has {} values of x and {} of y", region.name, xs.size(), ys.size());
    for (std::size_t point = 0; point < xs.size(); ++point)
        region.points.push_back({xs[point], ys[point]});
    return region;
}

} // namespace

std::string recipeToJson(const Recipe& recipe, const std::filesystem::path& folder) {
    RecipeJson json = {
        {"format", recipeFormat.name},
        {"version", recipeVersion},
        {"input", writePath(recipe.input, folder)},
        {"more_inputs", RecipeJson::array()},
        {"fingerprint", recipe.fingerprint.empty() ? RecipeJson() : RecipeJson(recipe.fingerprint)}};
    for (const std::filesystem::path& input : recipe.moreInputs)
        json["more_inputs"].push_back(writePath(input, folder));
    if (const MoreFingerprints& more = recipe.moreFingerprints; more != MoreFingerprints())
        json["more_fingerprints"] = {
            {"files", more.files}, {"background", more.background}, {"dark", more.dark}};
    writeSettings(json, recipe, folder);
    RecipeJson& cleans = json["cleans"] = RecipeJson::array();
    for (const auto point = codecs::point(); const Clean& clean : recipe.cleans)
        cleans.push_back(writeClean(clean, point));
    for (const Roi& region : recipe.regions)
        json["regions"].push_back(writeRoi(region));
    // It is ASCII, because TIFF tags hold nothing else.
    return json.dump(2, ' ', true, RecipeJson::error_handler_t::replace) + "\n";
}

Recipe recipeFromJson(std::string_view text, const std::filesystem::path& folder) {
    const nlohmann::json json = parseJson(text);
    JsonReader reader(json, "");
    const int version = reader.requireFormat(recipeFormat);
    // An export's record and a document are recipes with more keys.
    for (const char* key : {"export", "view", "unsaved", "results"})
        reader.skip(key);

    Recipe recipe;
    recipe.input = readPath(reader, "input", folder);
    recipe.moreInputs = readPaths(reader, "more_inputs", folder);
    reader.read("fingerprint", recipe.fingerprint);
    reader.readObject("more_fingerprints", [&](JsonReader& more) {
        more.read("files", recipe.moreFingerprints.files);
        more.read("background", recipe.moreFingerprints.background);
        more.read("dark", recipe.moreFingerprints.dark);
    });
    readSettings(reader, recipe, folder);
    // Before version 3 an absent key meant a fixed default, which a new Recipe still has. Only the pedestal
    // is left open for those versions, since without one a frame of mean 0 gave no picture at all.
    if (version < 3)
        recipe.leftOpen = {.pedestal = recipe.leftOpen.pedestal};
    if (recipe.leftOpen.mode && recipe.optics.sourceDistance > 0)
        setMode(recipe, Mode::PointSource);
    if (recipe.sideband.carrier) // It names one of the two sidebands.
        recipe.leftOpen.sign = false;
    const auto point = codecs::point();
    reader.readObjects("cleans", [&](JsonReader& clean) {
        recipe.cleans.push_back(readClean(clean, recipe.kind(), point));
    });
    reader.readObjects("regions", [&](JsonReader& region) { recipe.regions.push_back(readRoi(region)); });
    giveUniqueNames(recipe.regions);
    reader.finish();
    validate(recipe);
    return recipe;
}

int recipeVersionOf(std::string_view text) try {
    const nlohmann::json json = parseJson(text);
    JsonReader reader(json, "");
    std::string format;
    int version = 0;
    reader.read("format", format);
    reader.read("version", version);
    return format == recipeFormat.name ? version : 0;
} catch (const Error&) {
    return 0;
}

} // namespace hololoupe
