#pragma once

#include "core/jobs/job.h"

namespace hololoupe {

struct Followed : Outcome {
    std::vector<Clean> cleans; ///< One for each frame in which the object was found. They are a new series.
};

/// Follows the object of a clean through the subject's frames, both ways from the clean's own frame, until it
/// is lost. The subject's recipe must not hold that clean.
Followed followObject(Engine& engine, const Subject& subject, const Clean& start,
                      const Progress& progress = {});

} // namespace hololoupe
