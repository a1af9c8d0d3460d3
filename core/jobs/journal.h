#pragma once

#include "core/film/film_pass.h"
#include "core/recipe/recipe.h"
#include <ios>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

namespace hololoupe {

struct FramesToLocate {
    std::span<const int> all;       ///< The first of these that can be read sets a fixed threshold.
    std::span<const int> now = all; ///< The others are done already, or by another process.
    BadFrames badFrames = BadFrames::Fail;
};

/// All that a result depends on but the back end: the recipe, the job's own settings as text, the frames and
/// the state of the files.
std::string digestOfJob(const Recipe& recipe, std::string_view settings, FramesToLocate frames);

/// The frames that a long job has finished, so that the same command goes on from there. Each job has its own
/// hidden file beside the table, which only its user can read. It holds one line of JSON for each frame.
class Journal {
public:
    /// `job` names all that the results depend on.
    Journal(const std::filesystem::path& table, std::string_view job, std::span<const int> frames);

    /// What an interrupted run has left, by the frame's index. Only the first call gives it.
    std::map<int, nlohmann::json> takeResumed() { return std::exchange(resumed_, {}); }
    const std::vector<int>& framesToDo() const { return toDo_; }
    /// It says how many frames were done already, if any.
    const Warnings& warnings() const { return warnings_; }

    bool isKept() const { return !file_.empty(); }
    /// If the disk refuses, only the chance to resume is lost.
    void add(int frame, const nlohmann::json& found);
    /// Once the table has been written.
    void discard();

private:
    /// Returns the length of the whole lines.
    std::streamoff read();

    std::filesystem::path file_; ///< It is empty without a table, and for a single frame.
    std::map<int, nlohmann::json> resumed_;
    std::vector<int> toDo_;
    Warnings warnings_;
};

} // namespace hololoupe
