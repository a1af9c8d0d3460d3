#pragma once

#include "core/io/particles.h"

#include <ios>
#include <map>

namespace hololoupe {

/// All that a table of particles depends on but the back end: the recipe, the settings, the frames and the
/// state of the files.
std::string digestOfLocating(const Recipe& recipe, const LocateSettings& settings, FramesToLocate frames);

/// The frames that a long locate has finished, so that the same command goes on from there. Each job has its
/// own hidden file beside the table, which only its user can read.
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

    std::filesystem::path file_; ///< Empty for a single frame, which needs no journal.
    std::map<int, std::vector<Detection>> finished_;
    std::vector<int> toDo_;
};

} // namespace hololoupe
