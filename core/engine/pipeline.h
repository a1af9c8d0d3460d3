#pragma once

#include "core/engine/clean_chain.h"
#include "core/engine/masker.h"
#include "core/engine/removal_stage.h"
#include "core/engine/sensor_stage.h"
#include "core/engine/sphere_stage.h"
#include "core/engine/twin_remover.h"

namespace hololoupe {

/// One request, as the stages see it.
struct Job {
    const Recording& recording;
    const Recipe& recipe;
    const Progress& progress;
};

/// The stages from a recording to what its planes are made from, in their order.
class Pipeline {
public:
    explicit Pipeline(Device& device) : device_(device) {}

    SensorStage& sensor() { return sensor_; }

    /// For the recipe's plane, in which the twin is taken out.
    PreparedWave forPlane(const Job& job);
    /// For all the planes of a range.
    PreparedWave forSweep(const Job& job, DepthRange range);
    /// A region of the plane z, in the picture's pixels, from what one of those two gave.
    void toPlane(const PreparedWave& wave, const Recipe& recipe, double z, Region region,
                 math::Projection projection, Memory& values);

    /// At the sensor, in the recipe's SphereMap.
    Wave afterAllCleans(const Job& job);
    /// The same, on the camera's own pixels.
    Wave cleanedRecording(const Job& job);

    std::vector<RemovedObject> removedObjects(const Job& job);
    int twinRoundsHeld(const Job& job) { return twin_.roundsHeld(afterRemoves(job), job.recipe); }

private:
    Propagation& propagationFor(const Recipe& recipe) {
        return recipe.propagator == Propagator::Fresnel ? *fresnel_ : *angular_;
    }
    Wave afterRemoves(const Job& job);
    PreparedWave afterMasks(const Job& job, const Wave& wave, double farthest);

    Device& device_;
    SensorStage sensor_{device_};
    SphereStage sphere_{device_};
    RemovalStage removes_{device_};
    TwinRemover twin_{device_};
    std::unique_ptr<Propagation> angular_ = createAngularSpectrum(device_),
                                 fresnel_ = createFresnelTransform(device_);
    Masker masker_{device_};
    CleanChain<math::Complex> masks_{device_};
    Kept<Stamp> keptAtSensor_;
    Buffer<float> atSensor_;
};

} // namespace hololoupe
