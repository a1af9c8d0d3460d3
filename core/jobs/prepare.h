// The steps that come before any other job, since those take their recipe as it is.
#pragma once

#include "core/base/warning.h"
#include "core/document/open_recipe.h"
#include "core/jobs/job.h"

namespace hololoupe {

struct Prepared {
    Recipe recipe;
    Warnings warnings;
};

/// Throws UnreadableFrames where the frames asked for run into the missing end of a file that was cut short.
void requireWholeFilm(const Recipe& recipe, const SourceInfo& source, const FrameRange& frames,
                      BadFrames badFrames);

/// Lets the recording decide what the recipe leaves open about it, and tells the doubts about the files and
/// the result.
Prepared understand(const OpenRecipe& opened, const Progress& progress = {});

/// Moves the recipe's plane to where the first of the subject's frames is sharp.
Prepared focusFirstFrame(Engine& engine, Subject subject, const Progress& progress = {});

/// Suits the sign of the phase and the propagator to the recipe's plane where it leaves them open, and tells
/// the doubts about that view of the plane. All the frames of a film share the choice.
Prepared settlePlane(Engine& engine, RecordingLoader& loader, const Recipe& recipe, View view,
                     const Progress& progress = {});

} // namespace hololoupe
