#pragma once

#include "core/base/progress.h"
#include "core/engine/objects/body.h"
#include "core/engine/objects/ring_window.h"
#include "core/engine/wave.h"
#include "kernels/math/objects.h"

#include <span>

namespace hololoupe {

/// Explains a recording as the waves of bodies in smooth lighting, and holds what they leave unexplained.
class Scene {
public:
    explicit Scene(Device& device) : device_(device) {}

    /// Takes an intensity, or a complex wave whose background has no phase. It starts with no bodies.
    void start(const Wave& recorded, const Optics& optics);
    const Levels& levels() const { return *levels_; }

    /// Improves all waves at once, each within and a little around its outline. Small bodies, whose twins lie
    /// clear of them, need only the first rounds.
    void fit(std::span<Body> bodies, int rounds, const Progress& progress);
    /// Fits the lighting again, now that the bodies explain their own shadows. The sigma is in the frame's
    /// pixels.
    void relight(double sigma);

    /// What the bodies leave unexplained at the sensor. Times gainAt(), it focuses to the waves that are
    /// missing.
    Block misfitOn(int level);
    /// Half of an in-line hologram's misfit goes to the twin, except at the sensor, where the two are one.
    float gainAt(double z) const;
    bool hasTwin() const { return hasTwin_; }
    /// True in the planes so near the sensor that anything in an in-line hologram could pass for an object
    /// there.
    bool isAtSensor(double z) const { return hasTwin_ && gainAt(z) < 1.8f; }
    /// The mean modulus of the misfit in the hundredth of the frame where it is worst. The rim is left out,
    /// since objects beyond the frame cast their rings there.
    double unexplained();

private:
    struct Level {
        Buffer<float> recorded, evened;
        Buffer<math::Complex> wave, misfit;
        bool isEvened = false, hasMisfit = false;
    };
    /// A body's place in the fit.
    struct Member {
        Body* body;
        RingWindow window;
        int rounds;
        math::BodyArgs args;

        int end() const { return args.offset + args.width * args.height; }
    };

    math::SceneArgs argsFor(int level) const;
    Region frameOn(int level) const { return Region::whole(levels_->sizeOf(level)); }
    void forgetMisfits();
    void takeMisfit(int level);
    std::vector<Member> fillPool(std::span<Body> bodies, int rounds);
    /// Adds the members' parts of a pool to the wave at the sensor.
    void radiate(std::span<const Member> members, const Buffer<math::Complex>& pool);
    void improve(std::span<const Member> members, int round);

    Device& device_;
    std::optional<Levels> levels_;
    bool hasTwin_ = true;
    std::vector<Level> pyramid_;
    Resampler resampler_{device_};
    WindowPropagator propagator_{device_};
    int cell_ = 0; ///< The side of the lighting's cells, in the frame's pixels.
    Buffer<float> cells_;
    Buffer<float> penalties_; ///< This and the next three are pools, in which the bodies follow each other.
    Buffer<math::Complex> objects_, guesses_, changes_;
};

} // namespace hololoupe
