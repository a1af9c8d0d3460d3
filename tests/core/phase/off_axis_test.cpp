#include "core/analysis/focus/focus.h"
#include "tests/support/backend_suite.h"
#include "tests/support/phase_scenes.h"

namespace hololoupe::test {

class OffAxisTest : public BackendSuite {
    Q_OBJECT

    static constexpr Frequency carrier{0.2713, -0.2289};
    const Recipe recipe_{.optics = lensless, .mode = Mode::OffAxis};

    static double binsBetween(Frequency a, Frequency b) {
        const auto gap = [&](int side) {
            return std::hypot(std::remainder(a.x - side * b.x, 1) * phaseSize.width,
                              std::remainder(a.y - side * b.y, 1) * phaseSize.height);
        };
        return std::min(gap(1), gap(-1));
    }

    std::optional<FoundSideband> sidebandOf(const Field& hologram) const {
        return Engine(device()).findSideband({hologram.realImage()}, {});
    }

private slots:
    void findsFringesOfThreeToTenPixelsInEveryDirection() {
        const Field wave = waveWithPhase(cellPhase(2));
        for (const double period : {3.0, 4.4, 10.0}) {
            for (const double angle : {0.0, 0.7, pi / 2, 2.1, 3.7, 5.5}) {
                const Frequency truth{std::cos(angle) / period, std::sin(angle) / period};
                const auto found = sidebandOf(offAxisFringes(wave, truth));
                QVERIFY(found && found->isClear && !found->isBroad);
                VERIFY_BELOW(binsBetween(found->disk.centre, truth), 0.15);
            }
        }
    }

    void findsTheMiddleOfABroadSideband() {
        const auto found = sidebandOf(offAxisFringes(waveWithPhase(cellPhase(1)), carrier, 1.5e-3));
        QVERIFY(found && found->isClear && found->isBroad);
        VERIFY_BELOW(binsBetween(found->disk.centre, carrier), 0.5);
    }

    void anInlineOrBlankHologramIsNotTakenForOffAxis() {
        const auto found = sidebandOf(
            waveBehind({{{80, 70}, 1e-3, 4, 0}, {{30, 90}, 1e-3, 2, 0}}, phaseSize, lensless).intensity());
        QVERIFY(!found || !found->isClear);
        VERIFY_CONTAINS(messageOf([&] { render({Field(phaseSize, 1).realImage()}, recipe_, View::Phase); }),
                        "no carrier");
    }

    void anEmptyHologramLeavesTheObjectsOwnWave() {
        const Field wave = waveWithPhase(cellPhase(7)).map([](Value value) { return 0.7 * value; });
        // The second sideband wraps past the Nyquist limit.
        for (const Frequency tilt : {carrier, Frequency{0.485, 0.24}}) {
            const Recording recording{offAxisFringes(wave, tilt, 3e-4).realImage(),
                                      offAxisFringes(Field(phaseSize, 1), tilt, 3e-4, 2).realImage()};
            VERIFY_BELOW(innerDifference(render(recording, recipe_, View::Field), wave), 0.01);
            VERIFY_BELOW(innerDifference(render(recording, recipe_, View::Unwrapped), cellPhase(7)), 0.02);
        }
    }

    void aHologramThatIsItsOwnReferenceIsBlank() {
        const auto hologram = offAxisFringes(waveWithPhase(cellPhase(5)), carrier).realImage();
        VERIFY_BELOW(
            largestDifference(render({hologram, hologram}, recipe_, View::Field), Field(phaseSize, 1)), 1e-4);
    }

    void flatteningStandsInForTheEmptyHologramUpToTheEdges() {
        Recipe recipe = recipe_;
        recipe.flattening.order = 2;
        const Recording recording{offAxisFringes(waveWithPhase(cellPhase(6)), carrier, 5e-4).realImage()};
        VERIFY_BELOW(innerDifference(render(recording, recipe, View::Unwrapped), cellPhase(6)), 0.02);
        VERIFY_BELOW(rmsDifference(render(recording, recipe, View::Modulus), Field(phaseSize, 1)), 0.03);
        recipe.invertsPhase = true;
        VERIFY_BELOW(innerDifference(render(recording, recipe, View::Unwrapped), cellPhase(-6)), 0.02);
    }

    void aHardWindowKeepsExactlyItsDisk() {
        const Frequency onBin{50.0 / phaseSize.width, 36.0 / phaseSize.height};
        const Field hologram = noise(phaseSize, 4).map([](Value value) { return value.real(); });
        const Field shifted = Field::of(phaseSize, [&](int x, int y) {
            return hologram(x, y) * std::polar(1.0, 2 * pi * (onBin.x * x + onBin.y * y));
        });
        const Recipe recipe{
            .mode = Mode::OffAxis, .sideband = {onBin, 20.0001 / phaseSize.width, false}, .pad = Pad::None};
        const Field modulus =
            reference::bandPass(shifted, 0, 20).map([](Value value) { return std::abs(value); });
        const double rms = rmsDifference(modulus, Field(phaseSize));
        VERIFY_BELOW(relativeError(render({hologram.realImage()}, recipe, View::Modulus),
                                   modulus.map([&](Value value) { return value / rms; })),
                     1e-4);
    }

    void refocusesAndCleansTheDemodulatedWave() {
        const Field sharp = waveWithPhase(cellPhase(1.5, phaseSize, 6));
        const Recording recording{
            offAxisFringes(reference::propagate(sharp, lensless, -0.8e-3), carrier).realImage(),
            offAxisFringes(Field(phaseSize, 1), carrier, 0, 2).realImage()};
        Recipe recipe = recipe_;
        recipe.z = 0.8e-3;
        VERIFY_BELOW(innerDifference(render(recording, recipe, View::Field), sharp), 0.015);
        recipe.cleans = {{{96, 65}, recipe.z, 18}};
        VERIFY_BELOW(innerDifference(render(recording, recipe, View::Field), Field(phaseSize, 1)), 0.015);
    }

    void focusesAClearCellRatherThanItsCaustic() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Recording recording{
            offAxisFringes(
                reference::propagate(waveWithPhase(cellPhase(6, phaseSize, 16)), lensless, -0.6e-3), carrier)
                .realImage()};
        Engine engine(device());
        VERIFY_BELOW(
            std::abs(findFocus(engine, recording, recipe_, Region::whole(phaseSize), FocusMetric::Auto).z -
                     0.6e-3),
            60e-6);
        VERIFY_BELOW(std::abs(findObject(engine, recording, recipe_, {96, 65}).value().focus.z - 0.6e-3),
                     60e-6);
    }

    void aFilmKeepsTheCarrierOfItsFirstFrame() {
        Engine engine(device());
        const Findings findings =
            engine.findingsOf({.frame = offAxisFringes(Field(phaseSize, 1), {0.26, -0.22}).realImage(),
                               .first = offAxisFringes(Field(phaseSize, 1), carrier).realImage()},
                              recipe_, View::Phase);
        VERIFY_BELOW(binsBetween(findings.sideband->centre, carrier), 0.05);
    }

    void aNotchTakesOutItsFringesAndNoOthers() {
        const auto fringes = [](double u, double v) {
            return Field::of(phaseSize, [&](int x, int y) {
                return 0.2 * std::cos(2 * pi * (u * x / phaseSize.width + v * y / phaseSize.height));
            });
        };
        const Field kept = fringes(30, 12), parasitic = fringes(30, -12);
        const Field hologram =
            Field::of(phaseSize, [&](int x, int y) { return 1.0 + kept(x, y) + parasitic(x, y); });
        const Recipe recipe{.notches = {{{30.0 / phaseSize.width, -12.0 / phaseSize.height}, 0.02}}};
        VERIFY_BELOW(largestDifference(render({hologram.realImage()}, recipe, View::Hologram),
                                       kept.map([](Value value) { return 1.0 + value; })),
                     1e-5);
    }
};

HOLOLOUPE_SUITE(OffAxisTest, "off_axis")

} // namespace hololoupe::test

#include "off_axis_test.moc"
