#include "core/base/image.h"
#include "core/engine/propagator.h"
#include "core/engine/spectrum.h"
#include "core/recipe/scale.h"
#include "kernels/api/launch.h"
#include <tuple>

namespace hololoupe {
namespace {

/// A prepared wave is the band-passed wave itself among zeros, with its middle at the grid's origin. The
/// pixel of a plane that lies on the optical axis is the middle one of `Grid::wave`.
class FresnelTransform final : public Propagation {
public:
    explicit FresnelTransform(Device& device) : device_(device) {}

    PreparedWave prepare(const Wave& wave, const Recipe& recipe, double /*farthest*/) override {
        const Size square = fresnelGridOf(recipe.optics, wave.size);
        const Grid grid{wave.size, checkedSize(square.width, square.height), {}};
        const Stamp stamp = prepared_.update({wave.stamp, recipe.band, grid}, [&] {
            const Wave passed = recipe.band ? bandPassed(wave, *recipe.band) : wave;
            centred_.setToZero(device_, grid.size.area());
            const math::CentringArgs args{wave.size.width, wave.size.height, square.width, square.height,
                                          passed.isComplex};
            run<math::centreWave>(device_, wave.size, args, *passed.values, centred_);
        });
        return {&centred_, grid, stamp};
    }

    void toPlane(const PreparedWave& wave, const Optics& optics, const std::optional<Band>& /*band*/,
                 double z, Region region, math::Projection projection, Memory& values) override {
        math::FresnelArgs args = argsFor(wave.grid, optics, z);
        args.left = region.x;
        args.top = region.y;
        args.width = region.width;
        args.projection = projection;
        transformChirped(*wave.values, args, z);
        run<math::chirpAfter>(device_, region.size(), args, chirped_, Recast<float>{&values});
    }

    void toSensor(const PreparedWave& wave, Memory& values) override {
        toPlane(wave, {}, {}, 0, Region::whole(wave.grid.wave), math::ProjectField, values);
    }

    void addFromPlane(Buffer<math::Complex>& change, const Grid& grid, const Optics& optics, double z,
                      Buffer<math::Complex>& wave) override {
        math::FresnelArgs args = argsFor(grid, optics, z);
        for (math::FresnelAxis* axis : {&args.x, &args.y}) {
            axis->turnsBefore = -std::exchange(axis->turnsAfter, -axis->turnsBefore);
            std::swap(axis->middleBefore, axis->middleAfter);
        }
        if (z != 0) {
            args.direction = -args.direction;
            args.gainIm = -1 / (args.gainIm * static_cast<float>(grid.size.area()));
        }
        transformChirped(change, args, z);
        run<math::addChirped>(device_, grid.size, args, chirped_, wave);
    }

private:
    Wave bandPassed(const Wave& wave, const Band& band) {
        const Grid grid = Grid::periodic(wave.size);
        spectrum_.update(wave, Region::whole(wave.size), grid);
        device_.refocus(*spectrum_.values(), withBand(identityTransfer(grid), band, wave.size.width),
                        Region::whole(wave.size), math::ProjectField,
                        *passed_.reserve(device_, 2 * wave.size.area()));
        return {&passed_, wave.size, true};
    }

    /// At z = 0, where the transform has no limit, the two kernels only copy the wave.
    math::FresnelArgs argsFor(const Grid& grid, const Optics& optics, double z) const {
        const auto [width, height] = grid.size;
        math::FresnelArgs args{.x = {.count = width, .middleAfter = grid.wave.width / 2, .step = 1},
                               .y = {.count = height, .middleAfter = grid.wave.height / 2, .step = width},
                               .direction = 1,
                               .gainRe = 1};
        if (z == 0)
            return args;
        const double zoneArea = optics.mediumWavelength() * optics.planeWaveDepth(z);
        const auto setChirps = [&](math::FresnelAxis& axis, double pitch) {
            axis.turnsBefore = static_cast<float>(-0.5 * pitch * pitch / zoneArea);
            axis.turnsAfter = static_cast<float>(-0.5 * zoneArea / std::pow(axis.count * pitch, 2));
        };
        setChirps(args.x, optics.pitch());
        setChirps(args.y, optics.pitchY());
        args.direction = z > 0 ? -1 : 1;
        args.gainRe = 0;
        args.gainIm = static_cast<float>(optics.pitch() * optics.pitchY() / zoneArea);
        if (device_.transposesSpectra()) {
            args.x.step = height;
            args.y.step = 1;
        }
        return args;
    }

    void transformChirped(const Buffer<math::Complex>& wave, const math::FresnelArgs& args, double z) {
        const Size size{args.x.count, args.y.count};
        run<math::chirpBefore>(device_, size, args, wave, chirped_.reserve(device_, size.area()));
        if (z != 0)
            device_.transform(*chirped_, true, size, *chirped_);
    }

    Device& device_;
    Spectrum spectrum_{device_};
    Buffer<float> passed_;
    Kept<std::tuple<Stamp, std::optional<Band>, Grid>> prepared_;
    Buffer<math::Complex> centred_, chirped_;
};

} // namespace

std::unique_ptr<Propagation> createFresnelTransform(Device& device) {
    return std::make_unique<FresnelTransform>(device);
}

} // namespace hololoupe
