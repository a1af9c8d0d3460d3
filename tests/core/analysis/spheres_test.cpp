#include "core/engine/mie/multipoles.h"
#include "core/engine/simulation.h"
#include "tests/support/backend_suite.h"

#include <numbers>
#include <random>

namespace hololoupe::test {

class SpheresTest : public BackendSuite {
    Q_OBJECT

    static constexpr Optics colloid{.wavelength = 532e-9, .pixel = 0.12e-6, .index = 1.33};
    static inline const Recipe inWater{.optics = colloid, .depthRange = DepthRange{4e-6, 40e-6}};
    static constexpr Size frame{160, 144};
    static constexpr MieSphere bead{{83.3, 70.6}, 14e-6, 0.75e-6, 1.59, 0.9};

    /// Equation 4.45 of Bohren and Huffman, with the standard library's functions in double precision.
    static double exactIntensity(const MieSphere& sphere, Point pixel, Polarisation polarisation) {
        using Complex = std::complex<double>;
        constexpr Complex i(0, 1);
        const double k = 2 * std::numbers::pi / colloid.mediumWavelength(),
                     u = (pixel.x - sphere.centre.x) * colloid.pitch(),
                     v = (pixel.y - sphere.centre.y) * colloid.pitch(), kr = k * std::hypot(u, v, sphere.z),
                     theta = std::atan2(std::hypot(u, v), sphere.z), sine = std::sin(theta),
                     cosine = std::cos(theta),
                     phi = polarisation == Polarisation::X ? std::atan2(v, u) : std::atan2(u, v);
        const auto xiOf = [&](unsigned n) {
            return kr * Complex(std::sph_bessel(n, kr), std::sph_neumann(n, kr));
        };
        Complex radial, polar, azimuthal;
        for (unsigned n = 1; const auto& [a, b] : mieCoefficients(
                                 k * sphere.radius, Complex(sphere.index, sphere.absorption) / colloid.index,
                                 ordersFor(k * sphere.radius))) {
            const double order = n, piN = std::assoc_legendre(n, 1, cosine) / sine,
                         tau = order * (order + 1) * std::legendre(n, cosine) - cosine * piN;
            const Complex xi = xiOf(n), slope = xiOf(n - 1) - order * xi / kr,
                          weight = std::pow(i, order) * (2 * order + 1) / (order * (order + 1)) / kr;
            radial += weight * i * a * order * (order + 1) * sine * piN * xi / kr * std::cos(phi);
            polar += weight * (i * a * tau * slope - b * piN * xi) * std::cos(phi);
            azimuthal += weight * (b * tau * xi - i * a * piN * slope) * std::sin(phi);
            ++n;
        }
        // The incident wave is written in the same three directions.
        const Complex incident = std::polar(1.0, k * sphere.z);
        return std::norm(sphere.alpha * radial + incident * sine * std::cos(phi)) +
               std::norm(sphere.alpha * polar + incident * cosine * std::cos(phi)) +
               std::norm(sphere.alpha * azimuthal - incident * std::sin(phi));
    }

    Recording recordingOf(const std::vector<MieSphere>& spheres, double level = 60, unsigned seed = 1,
                          Polarisation polarisation = Polarisation::X) const {
        return {std::make_shared<Image>(
            recordWithCamera(frame, SphereFitter(*device()).hologramOf(colloid, spheres, polarisation, frame),
                             level, 1.2, seed))};
    }

    /// How many of its standard errors each parameter lies from the truth.
    static std::array<double, 6> pullsOf(const SphereFit& fit, const MieSphere& truth) {
        const auto pull = [&](double MieSphere::*part) {
            return (fit.sphere.*part - truth.*part) / fit.errors.*part;
        };
        return {(fit.sphere.centre.x - truth.centre.x) / fit.errors.centre.x,
                (fit.sphere.centre.y - truth.centre.y) / fit.errors.centre.y,
                pull(&MieSphere::z),
                pull(&MieSphere::radius),
                pull(&MieSphere::index),
                pull(&MieSphere::alpha)};
    }

    static double worstPullOf(const SphereFit& fit, const MieSphere& truth) {
        return std::abs(
            std::ranges::max(pullsOf(fit, truth), {}, [](double pull) { return std::abs(pull); }));
    }

private slots:
    /// The efficiencies are those of Bohren and Huffman's example, and of one of Wiscombe's cases.
    void coefficientsGiveThePublishedExtinction() {
        for (const auto& [size, ratio, published] :
             {std::tuple(2 * std::numbers::pi * 0.525 / 0.6328, std::complex(1.55, 0.0), 3.10543),
              std::tuple(100.0, std::complex(1.5, 1.0), 2.097502)}) {
            double sum = 0;
            for (int n = 1; const auto& [a, b] : mieCoefficients(size, ratio, ordersFor(size)))
                sum += (2 * n++ + 1) * (a + b).real();
            VERIFY_BELOW(std::abs(2 * sum / size / size - published), 1e-5);
        }
    }

    void theModelIsTheExactField() {
        std::mt19937 random(3);
        std::uniform_real_distribution<double> share;
        for (int trial = 0; trial < 12; ++trial) {
            const double radius = 0.1e-6 * std::pow(100, trial / 11.0);
            const MieSphere sphere{{70 + share(random), 60 + share(random)},
                                   1e-6 + radius * (1.5 + 20 * share(random)),
                                   radius,
                                   1 + share(random),
                                   0.8,
                                   trial % 3 == 0 ? 0.3 * share(random) : 0};
            const Polarisation polarisation = trial % 2 == 0 ? Polarisation::X : Polarisation::Y;
            const std::vector<float> model =
                SphereFitter(*device()).hologramOf(colloid, {&sphere, 1}, polarisation, frame);
            for (int place = 0; place < 20; ++place) {
                const int x = 70 + 4 * place, y = 60 - 3 * place + place % 4;
                const double exact = exactIntensity(sphere, {1.0 * x, 1.0 * y}, polarisation);
                VERIFY_BELOW(std::abs(model[y * frame.width + x] - exact), 1e-4 * std::max(exact, 1.0));
            }
        }
    }

    void theErrorsOfManyFitsMatchTheirScatter() {
        SKIP_ON_SOFTWARE_OPENCL();
        constexpr int count = 200;
        Engine engine(device());
        std::mt19937 random(5);
        const auto between = [&](double low, double high) {
            return std::uniform_real_distribution(low, high)(random);
        };
        std::array<double, 6> squares{};
        for (unsigned trial = 0; trial < count; ++trial) {
            const MieSphere truth{{between(65, 95), between(60, 85)},
                                  between(10e-6, 25e-6),
                                  between(0.35e-6, 1.2e-6),
                                  between(1.42, 1.62),
                                  between(0.75, 1)};
            const std::vector<SphereFit> fits =
                engine.spheresIn(recordingOf({truth}, 50, trial), inWater, {});
            QCOMPARE(fits.size(), 1U);
            QVERIFY(fits[0].isSphere);
            for (std::size_t index = 0; const double pull : pullsOf(fits[0], truth))
                squares[index++] += pull * pull;
        }
        for (const double sum : squares)
            VERIFY_BELOW(std::abs(std::log(sum / count) / 2), std::log(1.5));
    }

    void neighboursAreFittedTogetherInEitherPolarisation() {
        const std::vector<MieSphere> pair = {{{55.2, 66.7}, 12e-6, 0.6e-6, 1.6, 0.9},
                                             {{101.5, 80.1}, 18e-6, 1e-6, 1.44, 0.85}};
        std::vector<SphereFit> fits =
            Engine(device()).spheresIn(recordingOf(pair, 60, 1, Polarisation::Y), inWater, {});
        QCOMPARE(fits.size(), 2U);
        std::ranges::sort(fits, {}, [](const SphereFit& fit) { return fit.sphere.centre.x; });
        for (const std::size_t index : {0, 1}) {
            QVERIFY(fits[index].isSphere && fits[index].polarisation == Polarisation::Y);
            VERIFY_BELOW(worstPullOf(fits[index], pair[index]), 5);
        }
    }

    void clippedAndDeadPixelsAreLeftOut() {
        std::vector<float> values = recordingOf({bead}, 175).frame->toFloats();
        QVERIFY(std::ranges::count(values, 255) > 100);
        for (std::size_t index = 0; index < values.size(); index += 97)
            values[index] = 0;
        const std::vector<SphereFit> fits = Engine(device()).spheresIn(
            {std::make_shared<Image>(recordWithCamera(frame, values, 1, 0, 1))}, inWater, {});
        QCOMPARE(fits.size(), 1U);
        VERIFY_BELOW(std::abs(fits[0].sphere.radius / bead.radius - 1), 0.003);
        VERIFY_BELOW(std::abs(fits[0].sphere.index - bead.index), 0.002);
    }

    void aFixedParameterStaysAndAFitAtItsBoundIsFlagged() {
        Engine engine(device());
        const Recording recording = recordingOf({bead});
        const SphereFit fixed = engine.spheresIn(recording, inWater, {.index = {1.59, 1.59}}).at(0);
        QVERIFY(fixed.isSphere && qFuzzyCompare(fixed.sphere.index, 1.59) && fixed.errors.index == 0);
        const SphereFit bounded = engine.spheresIn(recording, inWater, {.radius = {0.3e-6, 0.72e-6}}).at(0);
        QVERIFY(!bounded.isSphere && bounded.sphere.radius < 0.7201e-6);
    }

    void aDenseSphereCountsOnlyWithItsIndexBounded() {
        MieSphere dense = bead;
        dense.radius = 0.4e-6;
        dense.index = 2;
        Engine engine(device());
        const Recording recording = recordingOf({dense});
        QVERIFY(!engine.spheresIn(recording, inWater, {}).at(0).isSphere);
        const SphereFit bounded = engine.spheresIn(recording, inWater, {.index = {1.9, 2.1}}).at(0);
        QVERIFY(bounded.isSphere);
        VERIFY_BELOW(worstPullOf(bounded, dense), 5);
    }

    void aSphereThatAbsorbsCountsOnlyWithItsAbsorption() {
        const MieSphere dark{bead.centre, bead.z, 1.2e-6, 1.59, 0.9, 0.1};
        Engine engine(device());
        const Recording recording = recordingOf({dark});
        const SphereFit clear = engine.spheresIn(recording, inWater, {}).at(0);
        QVERIFY(!clear.isSphere && clear.misfit < 0.4);
        const SphereFit told = engine.spheresIn(recording, inWater, {.absorption = dark.absorption}).at(0);
        QVERIFY(told.isSphere);
        VERIFY_BELOW(worstPullOf(told, dark), 5);
    }

    void aClumpIsNotPassedOffAndNoiseGivesNothing() {
        Engine engine(device());
        const std::vector<SphereFit> fits =
            engine.spheresIn(recordingOf({{{76, 70}, 15e-6, 0.5e-6, 1.6, 0.9},
                                          {{82, 72}, 15.6e-6, 0.5e-6, 1.6, 0.9},
                                          {{86, 68}, 14.9e-6, 0.35e-6, 1.6, 0.9}}),
                             inWater, {});
        QVERIFY(!fits.empty() && std::ranges::none_of(fits, &SphereFit::isSphere));
        QVERIFY(engine.spheresIn(recordingOf({}), inWater, {}).empty());
    }

    void aCleanTakesOutOneSphereAndLeavesItsNeighbour() {
        const MieSphere neighbour{{35, 40}, 20e-6, 0.5e-6, 1.6, 0.9};
        const auto cleanedOf = [&](const std::vector<MieSphere>& spheres, std::vector<Clean> cleans) {
            Recipe recipe = inWater;
            recipe.cleans = std::move(cleans);
            std::vector<float> values =
                SphereFitter(*device()).hologramOf(colloid, spheres, Polarisation::X, frame);
            return Engine(device())
                .render({std::make_shared<Image>(frame, values)}, recipe, View::Hologram)
                ->toImage()
                .toFloats();
        };
        const std::vector<float> before = cleanedOf({bead, neighbour}, {}),
                                 wanted = cleanedOf({neighbour}, {}),
                                 after =
                                     cleanedOf({bead, neighbour}, {{{85, 69}, 11e-6, 6, CleanKind::Sphere}});
        const auto missOf = [&](const std::vector<float>& values) {
            double sum = 0;
            for (std::size_t index = 0; index < values.size(); ++index)
                sum += std::pow(values[index] - wanted[index], 2);
            return sum;
        };
        VERIFY_BELOW(10 * std::log10(missOf(after) / missOf(before)), -30);
    }

    void aCleanFollowsAChangeOfTheDepths() {
        Engine engine(device());
        const Recording recording = recordingOf({bead});
        Recipe recipe = inWater;
        recipe.cleans = {{bead.centre, 1e-6, 2, CleanKind::Sphere}};
        recipe.depthRange = DepthRange{4e-6, 6e-6};
        engine.render(recording, recipe, View::Hologram);
        recipe.depthRange = inWater.depthRange;
        QCOMPARE(engine.render(recording, recipe, View::Hologram)->toImage().toFloats(),
                 Engine(device()).render(recording, recipe, View::Hologram)->toImage().toFloats());
    }

    void whatKeepsTheModelOutIsNamed() {
        const auto refusalOf = [&](const Recipe& recipe) {
            return messageOf([&] { Engine(device()).spheresIn(recordingOf({bead}), recipe, {}); });
        };
        Recipe recipe = inWater;
        recipe.optics.pixel = 3.45e-6;
        VERIFY_CONTAINS(refusalOf(recipe), "too coarse");
        recipe.optics = {};
        VERIFY_CONTAINS(refusalOf(recipe), "wavelength");
        recipe = inWater;
        recipe.mode = Mode::OffAxis;
        VERIFY_CONTAINS(refusalOf(recipe), "off-axis");
    }
};

HOLOLOUPE_SUITE(SpheresTest, "spheres")

} // namespace hololoupe::test

#include "spheres_test.moc"
