#include "core/model/recipe_json.h"

#include "core/model/optics_json.h"
#include "core/model/places.h"

namespace hololoupe {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr FileFormat recipeFormat{"hololoupe-recipe", "recipe", recipeVersion};

Json toJson(const fs::path& path, const fs::path& folder) {
    if (path.empty())
        return nullptr;
    if (isHiddenPlace(path))
        return path.generic_string();
    // Links are resolved first, since ".." leaves a linked folder by its real parent.
    const fs::path absolute = fs::absolute(path);
    std::error_code problem;
    const fs::path parent = fs::relative(absolute.parent_path(), fs::absolute(folder / "."), problem);
    return (problem ? absolute : parent / absolute.filename()).lexically_normal().generic_string();
}

Json toJson(const std::vector<fs::path>& paths, const fs::path& folder) {
    Json list = Json::array();
    for (const fs::path& path : paths)
        list.push_back(toJson(path, folder));
    return list;
}

Json toJson(const Background& background, const fs::path& folder) {
    if (background.kind == Background::Kind::None)
        return nullptr;
    Json json = {{"kind", nameOf(background.kind)}};
    if (background.kind == Background::Kind::File)
        json["file"] = toJson(background.file, folder);
    if (background.kind == Background::Kind::Moving)
        json["window"] = background.window;
    return json;
}

Json toJson(const Point& point) {
    return {{"x", point.x}, {"y", point.y}};
}

Json toJson(const Band& band) {
    return {{"low", band.low}, {"high", band.high}};
}

Json toJson(const DepthRange& range) {
    return {{"from", range.from}, {"to", range.to}};
}

Json toJson(const Region& region) {
    return {{"x", region.x}, {"y", region.y}, {"width", region.width}, {"height", region.height}};
}

Json toJson(const Clean& clean) {
    Json json = toJson(clean.centre);
    json.update({{"z", clean.z}, {"radius", clean.radius}, {"kind", nameOf(clean.kind)}});
    for (const Point& point : clean.stroke)
        json["stroke"].push_back(toJson(point));
    if (!clean.enabled)
        json["enabled"] = false;
    if (clean.frame)
        json["frame"] = *clean.frame;
    return json;
}

Json toJson(const Frequency& frequency) {
    return toJson(Point{frequency.x, frequency.y});
}

Json toJson(const FrequencyDisk& disk) {
    Json json = toJson(disk.centre);
    json["radius"] = disk.radius;
    return json;
}

Json toJson(double number) {
    return number;
}

Json toJson(int number) {
    return number;
}

template <class Value>
Json toJson(const std::vector<Value>& values) {
    Json list = Json::array();
    for (const Value& value : values)
        list.push_back(toJson(value));
    return list;
}

template <class Value>
Json toJson(const std::optional<Value>& value) {
    return value ? toJson(*value) : Json();
}

Point readPoint(JsonReader& reader) {
    Point point;
    reader.require({"x", "y"});
    reader.read("x", point.x);
    reader.read("y", point.y);
    return point;
}

Region readRegion(JsonReader& reader) {
    Region region;
    reader.require({"x", "y", "width", "height"});
    reader.read("x", region.x);
    reader.read("y", region.y);
    reader.read("width", region.width);
    reader.read("height", region.height);
    return region;
}

Frequency readFrequency(JsonReader& reader) {
    const auto [x, y] = readPoint(reader);
    return {x, y};
}

/// Only what differs from a new recipe's, since most of it belongs to one mode.
Json fringesAndPhaseOf(const Recipe& recipe) {
    const Recipe plain;
    Json json = Json::object();
    const auto add = [&](const char* key, auto member, const Json& value) {
        if (recipe.*member != plain.*member)
            json[key] = value;
    };
    if (recipe.optics.sourceDistance > 0)
        json["source_distance"] = recipe.optics.sourceDistance;
    const auto& [carrier, radius, isSoft] = recipe.sideband;
    add("sideband", &Recipe::sideband,
        {{"carrier", toJson(carrier)}, {"radius", toJson(radius)}, {"soft", isSoft}});
    add("shifts", &Recipe::shifts,
        {{"frames", toJson(recipe.shifts.frames)}, {"steps", recipe.shifts.steps}});
    add("notches", &Recipe::notches, toJson(recipe.notches));
    add("twin_rounds", &Recipe::twinRounds, recipe.twinRounds);
    add("unwrap", &Recipe::unwrapping, nameOf(recipe.unwrapping));
    const auto& [reflects, indexStep, increment] = recipe.material;
    add("material", &Recipe::material,
        {{"reflects", reflects}, {"index_step", indexStep}, {"increment", increment}});
    return json;
}

/// The keys that the recording decides where they are null or absent.
constexpr std::array<std::pair<const char*, bool LeftOpen::*>, 8> openKeys = {
    {{"mode", &LeftOpen::mode},
     {"channel", &LeftOpen::channel},
     {"bayer", &LeftOpen::mosaic},
     {"pedestal", &LeftOpen::pedestal},
     {"cancel_flicker", &LeftOpen::flicker},
     {"flatten", &LeftOpen::flattening},
     {"invert_phase", &LeftOpen::sign},
     {"propagator", &LeftOpen::propagator}}};

/// Before version 3 an absent key meant a fixed default, which a new Recipe still has. Only the pedestal is
/// left open for those versions, since without one a frame of mean 0 gave no picture at all.
LeftOpen leftOpenIn(const JsonReader& reader, int version) {
    LeftOpen open{.pedestal = !reader.has("pedestal")};
    if (version >= 3)
        for (const auto& [key, flag] : openKeys)
            open.*flag = !reader.has(key);
    return open;
}

void readFringes(JsonReader& reader, Recipe& recipe) {
    reader.readObject("sideband", [&](JsonReader& sideband) {
        sideband.readObject("carrier",
                            [&](JsonReader& carrier) { recipe.sideband.carrier = readFrequency(carrier); });
        sideband.read("radius", recipe.sideband.radius);
        sideband.read("soft", recipe.sideband.isSoft);
    });
    reader.readObject("shifts", [&](JsonReader& shifts) {
        shifts.read("frames", recipe.shifts.frames);
        shifts.read("steps", recipe.shifts.steps);
    });
    reader.read("invert_phase", recipe.invertsPhase);
    reader.readObjects("notches", [&](JsonReader& notch) {
        notch.require({"radius"});
        notch.read("radius", recipe.notches.emplace_back(FrequencyDisk{readFrequency(notch)}).radius);
    });
}

void readPhase(JsonReader& reader, Recipe& recipe) {
    reader.readName("propagator", recipe.propagator);
    reader.read("twin_rounds", recipe.twinRounds);
    reader.readObject("flatten", [&](JsonReader& flatten) {
        flatten.read("order", recipe.flattening.order);
        flatten.readObjects(
            "regions", [&](JsonReader& region) { recipe.flattening.regions.push_back(readRegion(region)); });
    });
    reader.readName("unwrap", recipe.unwrapping);
    reader.readObject("material", [&](JsonReader& material) {
        material.read("reflects", recipe.material.reflects);
        material.read("index_step", recipe.material.indexStep);
        material.read("increment", recipe.material.increment);
    });
}

fs::path pathFrom(const std::string& text, const fs::path& folder) {
    if (text.empty())
        return {};
    if (isHiddenPlace(text))
        return foundAgain(text, folder);
    std::error_code problem;
    const fs::path real = fs::weakly_canonical(fs::absolute(folder / "."), problem);
    return ((problem ? folder : real) / text).lexically_normal();
}

fs::path readPath(JsonReader& reader, const std::string& key, const fs::path& folder) {
    std::string text;
    reader.read(key, text);
    return pathFrom(text, folder);
}

std::vector<fs::path> readPaths(JsonReader& reader, const std::string& key, const fs::path& folder) {
    std::vector<std::string> texts;
    reader.read(key, texts);
    std::vector<fs::path> paths(texts.size());
    std::ranges::transform(texts, paths.begin(),
                           [&](const std::string& text) { return pathFrom(text, folder); });
    return paths;
}

Background readBackground(JsonReader& reader, const fs::path& folder) {
    Background background;
    reader.require({"kind"});
    reader.readName("kind", background.kind);
    background.file = readPath(reader, "file", folder);
    if (background.kind == Background::Kind::Moving)
        reader.require({"window"});
    else if (reader.has("window"))
        throw Error("background.window is only for the kind \"moving\"");
    reader.read("window", background.window);
    return background;
}

Clean readClean(JsonReader& reader, Mode mode) {
    Clean clean{.centre = readPoint(reader), .kind = defaultCleanKind(mode)};
    reader.require({"z", "radius"});
    reader.readLength("z", clean.z);
    reader.read("radius", clean.radius);
    reader.readName("kind", clean.kind);
    reader.readObjects("stroke", [&](JsonReader& point) { clean.stroke.push_back(readPoint(point)); });
    reader.read("enabled", clean.enabled);
    reader.read("frame", clean.frame);
    return clean;
}

} // namespace

std::string recipeToJson(const Recipe& recipe, const fs::path& folder) {
    Json json = {
        {"format", recipeFormat.name},
        {"version", recipeVersion},
        {"input", toJson(recipe.input, folder)},
        {"more_inputs", toJson(recipe.moreInputs, folder)},
        {"fingerprint", recipe.fingerprint.empty() ? Json() : Json(recipe.fingerprint)},
        {"background", toJson(recipe.background, folder)},
        {"dark", toJson(recipe.dark, folder)},
        {"channel", nameOf(recipe.channel)},
        {"bayer", nameOf(recipe.mosaic)},
        {"pedestal", recipe.pedestal},
        {"cancel_flicker", recipe.cancelsFlicker},
        {"optics", opticsToJson(recipe.optics)},
        {"mode", nameOf(recipe.mode)},
        {"invert_phase", recipe.invertsPhase},
        {"propagator", nameOf(recipe.propagator)},
        {"flatten",
         {{"order", toJson(recipe.flattening.order)}, {"regions", toJson(recipe.flattening.regions)}}},
        {"pad", nameOf(recipe.pad)},
        {"band", toJson(recipe.band)},
        {"z", recipe.z},
        {"z_range", toJson(recipe.depthRange)},
        {"planes", toJson(recipe.planes)},
        {"slice", toJson(recipe.slicePoint)},
        {"crop", toJson(recipe.crop)},
        {"cleans", toJson(recipe.cleans)}};
    json.update(fringesAndPhaseOf(recipe));
    for (const auto& [key, flag] : openKeys)
        if (recipe.leftOpen.*flag)
            json[key] = nullptr;
    if (const MoreFingerprints& more = recipe.moreFingerprints; more != MoreFingerprints())
        json["more_fingerprints"] = {
            {"files", more.files}, {"background", more.background}, {"dark", more.dark}};
    // ASCII, because TIFF tags hold nothing else.
    return json.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

Recipe recipeFromJson(std::string_view text, const fs::path& folder) {
    nlohmann::json json = parseJson(text);
    if (json.is_object())
        json.erase("export"); // An export's record is a recipe with this one key more.
    JsonReader reader(json, "");
    const int version = reader.requireFormat(recipeFormat);

    Recipe recipe{.leftOpen = leftOpenIn(reader, version)};
    recipe.input = readPath(reader, "input", folder);
    recipe.moreInputs = readPaths(reader, "more_inputs", folder);
    reader.read("fingerprint", recipe.fingerprint);
    reader.readObject("more_fingerprints", [&](JsonReader& more) {
        more.read("files", recipe.moreFingerprints.files);
        more.read("background", recipe.moreFingerprints.background);
        more.read("dark", recipe.moreFingerprints.dark);
    });
    reader.readObject("background", [&](JsonReader& background) {
        recipe.background = readBackground(background, folder);
    });
    recipe.dark = readPath(reader, "dark", folder);
    reader.readName("channel", recipe.channel);
    reader.readName("bayer", recipe.mosaic);
    std::optional<double> pedestal;
    reader.read("pedestal", pedestal);
    recipe.pedestal = pedestal.value_or(0);
    reader.read("cancel_flicker", recipe.cancelsFlicker);
    reader.readObject("optics", [&](JsonReader& optics) { recipe.optics = readOptics(optics); });
    reader.readName("mode", recipe.mode);
    reader.readName("pad", recipe.pad);
    reader.readObject("band", [&](JsonReader& band) {
        band.require({"low", "high"});
        band.read("low", recipe.band.emplace().low);
        band.read("high", recipe.band->high);
    });
    reader.readLength("z", recipe.z);
    reader.readObject("z_range", [&](JsonReader& range) {
        range.require({"from", "to"});
        range.readLength("from", recipe.depthRange.emplace().from);
        range.readLength("to", recipe.depthRange->to);
    });
    reader.read("planes", recipe.planes);
    reader.readObject("slice", [&](JsonReader& point) { recipe.slicePoint = readPoint(point); });
    reader.readObject("crop", [&](JsonReader& region) { recipe.crop = readRegion(region); });
    reader.readObjects("cleans",
                       [&](JsonReader& clean) { recipe.cleans.push_back(readClean(clean, recipe.mode)); });
    reader.readLength("source_distance", recipe.optics.sourceDistance);
    if (recipe.leftOpen.mode && recipe.optics.sourceDistance > 0)
        setMode(recipe, Mode::PointSource);
    readFringes(reader, recipe);
    if (recipe.sideband.carrier) // It names one of the two sidebands.
        recipe.leftOpen.sign = false;
    readPhase(reader, recipe);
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
