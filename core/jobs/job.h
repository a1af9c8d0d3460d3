// A job is a function from a request to a result. It reports to a Progress, throws Cancelled when that asks
// it to stop, and knows no front end.
#pragma once

#include "core/base/value_text.h"
#include "core/engine/engine.h"
#include "core/export/origin.h"
#include "core/film/film_pass.h"

namespace hololoupe {

/// The frames that a job works on, and how they are reconstructed.
struct Subject {
    RecordingLoader& loader;
    Recipe recipe;
    std::vector<int> frames = {0};
    BadFrames badFrames = BadFrames::Fail;
};

/// Throws an Error for stand-ins, since a table of lengths would pass for measured.
void requireTrueOptics(const Recipe& recipe);

/// The origin of a table that a job has made of the subject.
Origin originOf(const Subject& subject, std::string job, nlohmann::json options);

/// What every job tells beside its result.
struct Outcome {
    Warnings warnings;
    Findings findings; ///< Of the last frame.
};

} // namespace hololoupe
