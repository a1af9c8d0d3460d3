// A job is a function from a request to a result. It reports to a Progress, throws Cancelled when that asks
// it to stop, and knows no front end.
#pragma once

#include "core/engine/engine.h"
#include "core/film/film_pass.h"

namespace hololoupe {

/// The frames that a job works on, and how they are reconstructed.
struct Subject {
    RecordingLoader& loader;
    Recipe recipe;
    std::vector<int> frames = {0};
    BadFrames badFrames = BadFrames::Fail;
};

/// What every job tells beside its result.
struct Outcome {
    Warnings warnings;
    Findings findings; ///< Of the last frame.
};

} // namespace hololoupe
