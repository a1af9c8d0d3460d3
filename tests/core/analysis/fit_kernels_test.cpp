#include "core/analysis/particles/disk_trials.h"
#include "core/analysis/particles/matched_sweep.h"
#include "kernels/api/launch.h"
#include "tests/support/backend_suite.h"
#include "tests/support/scenes.h"

namespace hololoupe::test {
namespace {

constexpr CoarseGrid::Setting smallSetting{{192, 192}, microscope, {}, 15e-6};
const Scatterer slantedRod{.x = 30.3, .y = 25.6, .z = 20, .amplitude = {-1, 3}, .shape = {4, 2, 1}};

/// At the sensor, for `u` and `v` cycles per pixel.
Value spectrumOf(const Scatterer& disk, double u, double v, const CoarseGrid& grid) {
    const Optics optics{microscope.mediumWavelength(), grid.pitch()};
    const double t = 2 * pi * disk.shape.extentAlong(u, v);
    return disk.amplitude * (t > 0 ? 2 * std::cyl_bessel_j(1, t) / t : 1) *
           std::polar(1.0, -2 * pi * (u * disk.x + v * disk.y)) *
           reference::transfer(u, v, optics, -disk.z * optics.wavelength);
}

Value valueOf(math::Complex value) {
    return {value.re, value.im};
}

} // namespace

class FitKernelsTest : public BackendSuite {
    Q_OBJECT

    /// Of the disk and its twin.
    Buffer<math::Complex> hologramSpectrum(const Scatterer& disk, const CoarseGrid& grid) const {
        std::vector<math::Complex> values(grid.grid().size.area());
        for (const math::Ray& ray : grid.rays().download(*device(), grid.rayCount())) {
            const std::complex<float> value(spectrumOf(disk, ray.u, ray.v, grid) +
                                            std::conj(spectrumOf(disk, -ray.u, -ray.v, grid)));
            values[ray.index] = {value.real(), value.imag()};
        }
        Buffer<math::Complex> spectrum;
        spectrum.upload(*device(), values.data(), values.size());
        return spectrum;
    }

private slots:
    void formFactorIsBessels() {
        for (int step = 1; step < 800; ++step) {
            const double t = 0.05 * step;
            const math::FormFactor form = math::formFactor(static_cast<float>(t * t));
            VERIFY_BELOW(std::abs(form.value - 2 * std::cyl_bessel_j(1, t) / t), 2e-3);
            VERIFY_BELOW(std::abs(form.slope + std::cyl_bessel_j(2, t) / (t * t)), 2e-3);
        }
    }

    void sumsDisks() {
        const CoarseGrid grid(*device(), smallSetting);
        std::vector<Scatterer> disks(11, slantedRod);
        for (int index = 0; index < 11; ++index) {
            disks[index].x += 1.7 * index;
            disks[index].z -= index;
        }
        const std::vector<math::DiskBatch> batches = inBatches(disks);
        Buffer<math::DiskBatch> uploaded;
        uploaded.upload(*device(), batches.data(), batches.size());
        Buffer<math::Complex> spectrum;
        spectrum.setToZero(*device(), grid.grid().size.area());
        run<math::sumDisks>(*device(), grid.rayRows(),
                            math::DiskArgs{grid.rayCount(), 2, grid.rayRows().width}, grid.rays(), uploaded,
                            spectrum);
        const std::vector<math::Complex> found = spectrum.download(*device(), grid.grid().size.area());
        for (const math::Ray& ray : grid.rays().download(*device(), grid.rayCount())) {
            Value ahead, behind;
            for (const Scatterer& disk : disks) {
                ahead += spectrumOf(disk, ray.u, ray.v, grid);
                behind += spectrumOf(disk, -ray.u, -ray.v, grid);
            }
            VERIFY_BELOW(std::abs(valueOf(found[ray.index]) - ahead), 0.06);
            VERIFY_BELOW(std::abs(valueOf(found[ray.opposite]) - behind), 0.06);
        }
    }

    void pullsAreDerivatives() {
        const CoarseGrid grid(*device(), smallSetting);
        const Scatterer other{.x = 31, .y = 25, .z = 22, .amplitude = {1, 2}, .shape = {3, 3, 0}};
        const Buffer<math::Complex> misfit = hologramSpectrum(other, grid);
        Buffer<math::DiskBatch> disks;
        disks.upload(*device(), inBatches({&slantedRod, 1}).data(), 1);
        Buffer<float> pulls;
        constexpr int count = math::DiskParameters * HL_LANES;
        run<math::pullDisks>(*device(), {1, 1}, math::DiskArgs{grid.rayCount(), 1, grid.rayCount()},
                             grid.rays(), disks, misfit, pulls.reserve(*device(), count));
        const std::vector<float> found = pulls.download(*device(), count);

        const std::vector<math::Ray> rays = grid.rays().download(*device(), grid.rayCount());
        const std::vector<math::Complex> wanted = misfit.download(*device(), grid.grid().size.area());
        const auto overlapWith = [&](const Scatterer& disk) {
            double sum = 0;
            for (const math::Ray& ray : rays)
                sum += ray.weight * std::real(valueOf(wanted[ray.index]) *
                                              (std::conj(spectrumOf(disk, ray.u, ray.v, grid)) +
                                               spectrumOf(disk, -ray.u, -ray.v, grid)));
            return sum;
        };
        constexpr double nudge = 1e-5;
        std::vector<Scatterer> nudged(math::DiskParameters, slantedRod);
        nudged[math::FitPhase].amplitude *= std::polar(1.0, nudge);
        nudged[math::FitX].x += nudge;
        nudged[math::FitY].y += nudge;
        nudged[math::FitZ].z += nudge;
        nudged[math::FitGain].amplitude *= 1 + nudge;
        nudged[math::FitXx].shape.xx += nudge;
        nudged[math::FitYy].shape.yy += nudge;
        nudged[math::FitXy].shape.xy += nudge;
        for (int parameter = 0; parameter < math::DiskParameters; ++parameter) {
            const double expected = (overlapWith(nudged[parameter]) - overlapWith(slantedRod)) / nudge;
            VERIFY_BELOW(std::abs(found[parameter * HL_LANES] / expected - 1), 0.03);
        }
    }

    void sweepAndTrialsGiveADisk() {
        const CoarseGrid grid(*device(), smallSetting);
        const Scatterer disk{.x = 30, .y = 25, .z = 21, .amplitude = {-1, 3}, .shape = Ellipse::circle(1.5)};
        const Buffer<math::Complex> misfit = hologramSpectrum(disk, grid);
        std::vector<Scatterer> found =
            newcomersAmong(MatchedSweep(*device(), grid).search(misfit, {0, 30}, {}).peaks, {}, grid);
        QCOMPARE(found.size(), 1u);
        DiskTrials(*device(), grid).sharpen(found, misfit);
        QCOMPARE(found[0].x, disk.x);
        QCOMPARE(found[0].y, disk.y);
        VERIFY_BELOW(std::abs(found[0].z - disk.z), 1.5);
        VERIFY_BELOW(std::abs(found[0].shape.radius() - 1.5), 0.15);
        VERIFY_BELOW(std::abs(found[0].amplitude / disk.amplitude - 1.0), 0.4);
    }
};

HOLOLOUPE_SUITE(FitKernelsTest, "fit_kernels")

} // namespace hololoupe::test

#include "fit_kernels_test.moc"
