#pragma once

#include "core/engine/engine.h"
#include "core/recipe/detection.h"
#include "core/recipe/locate_settings.h"

namespace hololoupe {

/// Finds every object in the frames of one film. It keeps its buffers from frame to frame, and their size
/// does not grow with the number of planes beyond a fixed budget. It must not outlive its engine.
class Locator {
public:
    virtual ~Locator() = default;

    /// Searches the recipe's depth range, after its cleans, and keeps what lies in its crop. The detections'
    /// `frame` is left at 0.
    virtual std::vector<Detection> locate(const Recording& recording, const Recipe& recipe,
                                          const Progress& progress = {}) = 0;

    /// True while the next frame may set the threshold for all that follow.
    virtual bool awaitsThreshold() const { return false; }
};

std::unique_ptr<Locator> createFitLocator(Engine& engine);
std::unique_ptr<Locator> createThresholdLocator(Engine& engine, const LocateSettings& settings);

inline std::unique_ptr<Locator> createLocator(Engine& engine, const LocateSettings& settings) {
    return settings.method == LocateMethod::Fit ? createFitLocator(engine)
                                                : createThresholdLocator(engine, settings);
}

} // namespace hololoupe
