#pragma once

#include "core/base/raster.h"
#include "core/engine/clean_chain.h"
#include "core/engine/remover.h"
#include "core/recipe/recording.h"

#include <list>

namespace hololoupe {

/// Takes the objects of `remove` cleans out of a hologram, and keeps the wave of each. An object that stands
/// apart is fitted in the hologram as it was recorded, so no change to another clean makes it necessary to
/// fit it again.
class RemovalStage {
public:
    /// Tells a hologram again when the user comes back to its frame, without keeping its images alive.
    class Origin {
    public:
        Origin(const Recording& recording, const Recipe& recipe);
        bool operator==(const Origin& other) const;

    private:
        std::array<std::weak_ptr<const Image>, 3> images_;
        Recipe recipe_;
    };

    explicit RemovalStage(Device& device) : device_(device) {}

    Wave update(const Wave& hologram, const Origin& origin, const Recipe& recipe,
                std::span<const Clean> cleans, const Progress& progress);

    /// These two take the index of a clean of the last update, and wait for the device. The wave is in the
    /// hologram's pixels, and is empty for a clean that lies too far beside the frame.
    WavePatch waveOf(std::size_t index) const;
    /// True where the fitted wave is hardly stronger than the clutter around it.
    bool tookLittle(std::size_t index) const;

private:
    struct Fit {
        Clean clean;
        std::vector<Stamp> neighbours; ///< The earlier fits that were taken out before this one was made.
        std::shared_ptr<const Origin> origin;
        RemovalSite site;
        ObjectWave wave;
        Region shape, rings; ///< In the hologram's own pixels.
        Stamp stamp = newStamp();
        mutable std::optional<bool> tookLittle;
    };

    std::shared_ptr<const Fit> fitOf(const Clean& clean, const Wave& hologram,
                                     const Buffer<float>& cleanedSoFar, const Recipe& recipe);

    Device& device_;
    Remover remover_{device_};
    CleanChain<float> chain_{device_};
    std::shared_ptr<const Origin> origin_;
    std::vector<std::shared_ptr<const Fit>>
        applied_; ///< For each clean of the chain; null where it did nothing.
    std::list<std::shared_ptr<const Fit>> recent_; ///< The last used comes first.
};

} // namespace hololoupe
