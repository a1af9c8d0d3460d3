#pragma once

#include "core/film/film_pass.h"
#include "core/recipe/detection.h"
#include "core/recipe/locate_settings.h"
#include "core/recipe/recipe.h"
#include <ios>
#include <map>

namespace hololoupe {

struct FramesToLocate {
    std::span<const int> all;       ///< The first of these that can be read sets a fixed threshold.
    std::span<const int> now = all; ///< The others are done already, or by another process.
    BadFrames badFrames = BadFrames::Fail;
};

/// All that a table of particles depends on but the back end: the recipe, the settings, the frames and the
/// state of the files.
std::string digestOfLocating(const Recipe& recipe, const LocateSettings& settings, FramesToLocate frames);

/// The frames that a long locate has finished, so that the same command goes on from there. Each job has its
/// own hidden file beside the table, which only its user can read. It holds one line of JSON for each frame.
class LocateJournal {
public:
    LocateJournal(const std::filesystem::path& table, const Recipe& recipe, const LocateSettings& settings,
                  FramesToLocate frames, std::string_view backend);

    /// By the frame's index.
    const std::map<int, std::vector<Detection>>& finished() const { return finished_; }
    const std::vector<int>& framesToDo() const { return toDo_; }

    /// If the disk refuses, only the chance to resume is lost.
    void add(int frame, const std::vector<Detection>& detections);
    /// Once the table has been written.
    void discard();

private:
    /// Returns the length of the whole lines.
    std::streamoff read();

    std::filesystem::path file_; ///< It is empty without a table, and for a single frame.
    std::map<int, std::vector<Detection>> finished_;
    std::vector<int> toDo_;
};

} // namespace hololoupe
