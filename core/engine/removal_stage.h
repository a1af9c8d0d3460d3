#pragma once

#include "core/engine/clean_chain.h"
#include "core/engine/removed_object.h"
#include "core/engine/remover.h"

#include <list>

namespace hololoupe {

/// Takes the objects of `remove` cleans out of a hologram, one after another, and keeps the wave of each.
/// When a clean changes or is switched off, only those whose windows it reached are fitted again.
class RemovalStage {
public:
    explicit RemovalStage(Device& device) : device_(device) {}

    Wave update(const Wave& hologram, const Recipe& recipe, std::span<const Clean> cleans,
                const Progress& progress);

    /// Those of the last update. A clean that lies too far beside the frame has none.
    std::vector<RemovedObject> objects() const;

private:
    struct Fit {
        Clean clean;
        /// The earlier fits that changed the hologram inside this one's window, which decide what it sees.
        std::vector<Stamp> neighbours;
        RemovalSite site;
        ObjectWave wave;
        Stamp stamp = newStamp();
    };

    std::shared_ptr<const Fit> remove(const Clean& clean, const RemovalSite& site, Buffer<float>& hologram);

    Device& device_;
    Remover remover_{device_};
    CleanChain<float> chain_{device_};
    CleanChain<float>::Base base_;
    std::vector<std::shared_ptr<const Fit>>
        applied_; ///< For each clean of the chain; null where it did nothing.
    std::list<std::shared_ptr<const Fit>> recent_; ///< The fits of this hologram, with the last used first.
};

} // namespace hololoupe
