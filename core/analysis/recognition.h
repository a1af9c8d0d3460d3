// Understands a recording without being told.
#pragma once

#include "core/engine/engine.h"
#include "core/recipe/locate_settings.h"

#include "core/film/recording_loader.h"
#include <functional>

namespace hololoupe {

/// Decides those of the channel, the mosaic, the pedestal, the mode, the flattening and the matching of
/// exposures that the recipe leaves open. They stay open, so that another background decides them again. It
/// computes on the CPU, so that every back end gets the same choices, and leaves what cannot be read for the
/// job to tell.
Recipe recognised(Recipe recipe, RecordingLoader& loader, const Progress& progress = {});

/// The fit where it applies, which is to in-line holograms.
inline LocateMethod suitableLocateMethod(const Recipe& recipe) {
    return canRemoveTwin(recipe) ? LocateMethod::Fit : LocateMethod::Threshold;
}

/// A setting that the recording decided.
struct Choice {
    std::string option; ///< As on the command line, without its dashes.
    std::string value;
    std::string reason; ///< A sentence.
};

/// Those in which a recognised recipe differs from a plain in-line one.
std::vector<Choice> choicesIn(const Recipe& recipe);

} // namespace hololoupe
