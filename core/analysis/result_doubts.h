#pragma once

#include "core/analysis/saturation.h"
#include "core/engine/engine.h"

namespace hololoupe {

/// About the last hologram that the engine worked on. It waits for the device.
Warnings doubtsOf(const Engine& engine);

/// Gathers the doubts about the frames of one job. Each is told once.
class ResultDoubts {
public:
    /// Call it once the engine has worked on the recording.
    void note(const Engine& engine, const Recording& recording);
    const Warnings& warnings() const { return warnings_; }

private:
    Warnings warnings_;
    std::weak_ptr<const Image> checked_;
};

} // namespace hololoupe
