#include "core/jobs/journal.h"

#include "core/document/recipe_file.h"
#include "core/film/fingerprint.h"
#include "core/film/members.h"
#include "core/platform/descriptor.h"
#include "core/recipe/recipe_json.h"

#include <fmt/format.h>

#include <fcntl.h>
#include <fstream>
#include <iterator>
#include <nlohmann/json.hpp>

namespace hololoupe {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Detection, frame, x, y, z, radius, strength, voxels)

std::string digestOfLocating(const Recipe& recipe, const LocateSettings& settings, FramesToLocate frames) {
    const auto& [method, measure, window, sigmas, fixesThreshold, minVoxels, maxVoxels] = settings;
    std::string job =
        fmt::format("{} {} {} {} {} {} {} {} {} {} {}", HOLOLOUPE_VERSION, recipeToJson(recipe, "/"),
                    nameOf(method), nameOf(measure), window, sigmas, fixesThreshold, minVoxels, maxVoxels,
                    fmt::join(frames.all, ","), fmt::join(frames.now, ","));
    for (const std::filesystem::path& input : inputsOf(recipe))
        job += fmt::format(" {}", revisionOf(input).value_or(0));
    return digestOf(job);
}

LocateJournal::LocateJournal(const std::filesystem::path& table, const Recipe& recipe,
                             const LocateSettings& settings, FramesToLocate frames,
                             std::string_view backend) {
    if (!table.empty() && frames.now.size() > 1) {
        const std::string job = fmt::format("{} {} {}", table.filename().string(), backend,
                                            digestOfLocating(recipe, settings, frames));
        file_ = table.parent_path() / (".hololoupe-journal-" + digestOf(job));
        std::error_code absent;
        resize_file(file_, read(), absent);
    }
    std::ranges::copy_if(frames.now, std::back_inserter(toDo_),
                         [this](int frame) { return !finished_.contains(frame); });
}

std::streamoff LocateJournal::read() {
    std::ifstream stream(file_);
    std::string line;
    std::streamoff length = 0;
    // A line that the interruption cut has no end.
    for (; std::getline(stream, line) && !stream.eof(); length = stream.tellg()) {
        try {
            const nlohmann::json entry = nlohmann::json::parse(line);
            finished_.emplace(entry.at("frame"), entry.at("detections").get<std::vector<Detection>>());
        } catch (const nlohmann::json::exception&) {
            break;
        }
    }
    return length;
}

void LocateJournal::add(int frame, const std::vector<Detection>& detections) {
    const nlohmann::json line = {{"frame", frame}, {"detections", detections}};
    if (!finished_.try_emplace(frame, detections).second || file_.empty())
        return;
    const Descriptor created(::open(file_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    if (created.isOpen())
        std::ofstream(file_, std::ios::app) << line << '\n';
}

void LocateJournal::discard() {
    std::error_code absent;
    remove(file_, absent);
}

} // namespace hololoupe
