// Understands a recording without being told.
#pragma once

#include "core/engine/engine.h"
#include "core/model/locate_settings.h"

#include <functional>

namespace hololoupe {

using ReadFrame = std::function<std::shared_ptr<const Image>(int frame)>;

/// The frame that speaks for a film: the first, unless it is dark or blank beside a few others, or cannot be
/// read.
int tellingFrameOf(int frames, const ReadFrame& read);

/// How recognition reads a film. The functions throw an Error for what cannot be read.
struct FilmAccess {
    int frames = 1;
    bool isColour = false;
    std::function<std::shared_ptr<const Image>(int frame, Channel channel)> read;
    /// With the recipe's background and dark frame.
    std::function<Recording(const Recipe& recipe, int frame)> load;
};

/// Decides those of the channel, the mosaic, the pedestal, the mode, the flattening and the matching of
/// exposures that the recipe leaves open. They stay open, so that another background decides them again. It
/// computes on the CPU, so that every back end gets the same choices, and leaves what cannot be read for the
/// job to tell.
Recipe recognised(Recipe recipe, const FilmAccess& film);

/// The clean method where it applies, which is to in-line holograms.
inline LocateMethod suitableLocateMethod(const Recipe& recipe) {
    return canRemoveTwin(recipe) ? LocateMethod::Clean : LocateMethod::Threshold;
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
