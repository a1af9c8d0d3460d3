#pragma once

#include "core/engine/objects/body_search.h"
#include "core/engine/objects/outlined_object.h"
#include "core/engine/phase/phase_stage.h"
#include "core/engine/propagator.h"

#include <list>

namespace hololoupe {

/// Finds the objects in the wave at the sensor, by the method that suits it, and keeps the last few results.
class ObjectStage {
public:
    explicit ObjectStage(Device& device) : device_(device) {}

    /// All objects in the recipe's depth range. Clear objects in a complex wave are taken from the recipe's
    /// plane.
    std::shared_ptr<const FoundObjects> all(const Wave& wave, const Recipe& recipe, const Progress& progress);

    /// The object that a click at this pixel means. A large one is outlined together with its neighbours, in
    /// `uncleaned`, so that one search serves all clicks on a frame.
    std::optional<OutlinedObject> at(const Wave& wave, const Wave& uncleaned, const Recipe& recipe,
                                     Point pixel, const Progress& progress);

    /// Gives objects of a measured wave their own waves and phases, from their outlines and depths.
    void weigh(std::span<OutlinedObject> objects, const Wave& wave, Recipe recipe, const Progress& progress);

private:
    struct MeasuredPlane {
        WavePatch field;
        Raster<float> phase; ///< Flattened and unwrapped.
    };
    struct Key {
        Stamp wave = 0;
        Region region;
        Recipe recipe; ///< Only what a search depends on.

        bool operator==(const Key&) const = default;
    };

    std::shared_ptr<const FoundObjects> within(Region region, const Wave& wave, const Recipe& recipe,
                                               const Progress& progress);
    std::optional<std::vector<OutlinedObject>> clearObjects(const Wave& wave, const Recipe& recipe,
                                                            const Progress& progress);
    MeasuredPlane planeOf(const Wave& wave, const Recipe& recipe, const Progress& progress);
    /// Starts a search on a region of the wave. Returns false for a dark field.
    bool startOn(Region region, const Wave& wave, const Recipe& recipe);
    std::optional<OutlinedObject> speckAt(const Wave& wave, const Recipe& recipe, Point pixel);

    Device& device_;
    BodySearch search_{device_};
    Flattener flattener_{device_};
    PhaseStage phase_{device_};
    std::unique_ptr<Propagation> angular_ = createAngularSpectrum(device_),
                                 fresnel_ = createFresnelTransform(device_);
    Buffer<float> part_;
    std::list<std::pair<Key, std::shared_ptr<const FoundObjects>>> recent_;
};

/// True if the object's centre lies in the clean, and its blur in the clean's plane is below `mostBlur` times
/// the clean's extent.
bool liesInClean(const OutlinedObject& object, const Clean& clean, const Optics& optics, double mostBlur);

} // namespace hololoupe
