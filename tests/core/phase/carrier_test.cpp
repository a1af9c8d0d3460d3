#include "core/engine/fringes/frequencies.h"
#include "tests/core/phase/object_scenes.h"
#include "tests/support/backend_suite.h"

namespace hololoupe::test {

class CarrierTest : public QObject {
    Q_OBJECT

    Engine engine_{openDevice(Backend::Cpu)};
    const Field cell_ = waveWithPhase(cellPhase(3, phaseSize, 14));
    const Recipe recipe_{.mode = Mode::OffAxis};

    FoundSideband foundIn(const Field& hologram) {
        return engine_.findSideband({hologram.realImage()}, {}).value_or(FoundSideband());
    }
    static Field ripple(Frequency frequency, double amplitude) {
        return Field::of(phaseSize, [&](int x, int y) {
            return amplitude * std::cos(2 * pi * (frequency.x * x + frequency.y * y));
        });
    }
    /// The object's transmission is `objectAt(x, y)`, counted from the middle.
    static Field inlineHologramOf(auto objectAt, double z) {
        const Field object =
            Field::of(phaseSize, [&](int x, int y) { return Value(objectAt(x - 87.0, y - 72.0)); });
        return sumOf(reference::propagate(object, lensless, -z).intensity(),
                     noise(phaseSize, 3, -0.02, 0.02));
    }

private slots:
    void findsTheMiddleOfASpeckledPatchBesideAStrayPeak() {
        for (const unsigned seed : {1, 2, 3}) {
            const Field wave =
                speckleOf([](double u, double v) { return std::max(std::abs(u), std::abs(v)) < 0.04; }, seed);
            const FoundSideband found =
                foundIn(sumOf(offAxisFringes(scaledBy(wave, 0.3), {0, -0.13}), ripple({0.02, -0.11}, 0.07)));
            QVERIFY(found.isClear && found.isSpeckled);
            QCOMPARE(found.carriers.size(), 1);
            VERIFY_BELOW(distanceBetween(found.disk.centre, {0, 0.13}), 0.008);
        }
    }

    void aCarrierAlongYAlwaysHasAPositiveY() {
        for (const double x : {-3e-4, 0.0, 3e-4})
            for (const double y : {-0.2, 0.2})
                VERIFY_BELOW(distanceBetween(foundIn(offAxisFringes(cell_, {x, y})).disk.centre, {0, 0.2}),
                             1e-3);
    }

    void keepsAllOfAWideObject() {
        const Frequency carrier{0.02, 0.24};
        const Field wave =
            speckleOf([](double u, double v) { return std::abs(u) < 0.22 && std::abs(v) < 0.04; }, 4);
        const Recording recording{offAxisFringes(scaledBy(wave, 0.1), carrier).realImage()};
        const auto modulusOf = [](Value value) { return std::abs(value); };
        for (const auto given : {std::optional<Frequency>(), std::optional(carrier)}) {
            const auto picture =
                engine_.render(recording, {.mode = Mode::OffAxis, .sideband = {given}}, View::Modulus);
            VERIFY_BELOW(innerDifference(Field(picture->toImage()), wave.map(modulusOf)), 0.1);
        }
    }

    void listsSeveralCarriersAndTakesOneThatIsGiven() {
        const std::vector<Frequency> carriers{{0.26, 0.01}, {0.19, 0.21}, {0.02, -0.27}};
        Field hologram(phaseSize);
        for (std::size_t index = 0; index < carriers.size(); ++index)
            hologram = sumOf(hologram, scaledBy(offAxisFringes(cell_, carriers[index]),
                                                1 - 0.2 * static_cast<double>(index)));
        const FoundSideband found = foundIn(hologram);
        QCOMPARE(found.carriers.size(), carriers.size());
        for (std::size_t index = 0; index < carriers.size(); ++index)
            VERIFY_BELOW(distanceBetween(found.carriers[index], carriers[index]), 1e-3);
        const Recording recording{hologram.realImage()};
        const QString message = messageOf([&] { engine_.render(recording, recipe_, View::Phase); });
        VERIFY_CONTAINS(message, "3 carriers");
        VERIFY_CONTAINS(message, "(0.1900, 0.2100)");
        engine_.render(recording, recipe_, View::Spectrum);
        const auto picture =
            engine_.render(recording, {.mode = Mode::OffAxis, .sideband = {carriers[1]}, .flattening = {1}},
                           View::Unwrapped);
        VERIFY_BELOW(innerDifference(Field(picture->toImage()), cellPhase(3, phaseSize, 14)), 0.03);
    }

    void aCrossTermIsNoCarrier() {
        const Frequency first{0.27, 0.1}, second{0.08, -0.24};
        const FoundSideband found = foundIn(Field::of(phaseSize, [&](int x, int y) {
            return std::norm(cell_(x, y) + std::polar(1.0, 2 * pi * (first.x * x + first.y * y)) +
                             std::polar(0.8, 2 * pi * (second.x * x + second.y * y)));
        }));
        QCOMPARE(found.carriers.size(), 2);
        VERIFY_BELOW(distanceBetween(found.carriers[0], first) + distanceBetween(found.carriers[1], second),
                     2e-3);
    }

    void harmonicsParasitesAndPeriodicObjectsAddNoCarrier() {
        const Frequency carrier{0.21, 0.14};
        const Field plain = offAxisFringes(cell_, carrier);
        for (const Field& hologram : {plain.map([](Value value) { return std::min(value.real(), 3.0); }),
                                      sumOf(plain, ripple({0.1, -0.3}, 0.4)),
                                      offAxisFringes(waveWithPhase(ripple({0.03, -0.04}, 0.9)), carrier)}) {
            const FoundSideband found = foundIn(hologram);
            QCOMPARE(found.carriers.size(), 1);
            VERIFY_BELOW(distanceBetween(found.disk.centre, carrier), 2e-3);
        }
    }

    void shallowOrPartialFringesOfASecondBeamAreClear() {
        QVERIFY(foundIn(sumOf(offAxisFringes(cell_, {0.21, 0.14}), Field(phaseSize, 18))).isClear);
        const Field window =
            domePhase({80, 70}, 40, 3).map([](Value value) { return std::min(value.real(), 1.0); });
        QVERIFY(foundIn(offAxisFringes(window, {0.21, 0.14})).isClear);
    }

    void periodicInlineObjectsAreNotClear() {
        const auto isBar = [](double x, double y) { return std::sin(0.6 * x + 0.25 * y) > 0; };
        const auto star = [](double x, double y) {
            return std::polar(1.0, std::hypot(x, y) < 50 && std::sin(30 * std::atan2(y, x)) > 0 ? 0.6 : 0.0);
        };
        for (const double z : {0.1e-3, 0.3e-3, 0.7e-3}) {
            QVERIFY(!foundIn(inlineHologramOf([&](double x, double y) { return isBar(x, y) ? 1.0 : 0.0; }, z))
                         .isClear);
            QVERIFY(!foundIn(inlineHologramOf(
                                 [&](double x, double y) {
                                     return std::hypot(x, y) < 35 && isBar(x, y) ? 0.1 : 1.0;
                                 },
                                 z))
                         .isClear);
            QVERIFY(!foundIn(inlineHologramOf(
                                 [](double x, double y) { return std::abs(x + 0.4 * y) < 2 ? 0.0 : 1.0; }, z))
                         .isClear);
            QVERIFY(!foundIn(inlineHologramOf(star, z)).isClear);
        }
    }

    void parasiticFringesBlocksAndNoiseAreNotClear() {
        const Field speck =
            inlineHologramOf([](double x, double y) { return std::hypot(x, y) < 4 ? 0.2 : 1.0; }, 1e-3);
        const Field grain = noise(phaseSize, 5), parasitic = sumOf(speck, ripple({0.17, 0.12}, 0.1));
        QVERIFY(!foundIn(parasitic).isClear);
        QVERIFY(!foundIn(grain).isClear);
        QVERIFY(!foundIn(Field::of(phaseSize, [&](int x, int y) { return grain(x / 8, y / 8); })).isClear);

        QVERIFY(hasWarning(engine_.findingsOf({parasitic.realImage()}, recipe_).warnings, "unclear-carrier"));
    }

    void leavesOutABackgroundThatCannotBeDividedBy() {
        const auto roughObject = [](unsigned seed) {
            return offAxisFringes(
                       scaledBy(speckleOf([](double u, double v) { return std::hypot(u, v) < 0.08; }, seed),
                                0.3),
                       {0.25, 0.22}, 0, seed)
                .realImage();
        };
        const auto hologram = roughObject(1);
        const Recipe fresnel{
            .optics = lensless, .mode = Mode::OffAxis, .propagator = Propagator::Fresnel, .z = 5e-3};
        const Field alone(engine_.render({hologram}, fresnel, View::Modulus)->toImage());
        QVERIFY(engine_.findingsOf({hologram}, fresnel).warnings.empty());
        for (const auto& background :
             {Field(phaseSize, 1).realImage(), noise(phaseSize, 7, 0.98, 1.02).realImage(), roughObject(2),
              hologram}) {
            VERIFY_BELOW(
                relativeError(
                    Field(engine_.render({hologram, background}, fresnel, View::Modulus)->toImage()), alone),
                1e-4);
            QVERIFY(hasWarning(engine_.findingsOf({hologram, background}, fresnel).warnings,
                               "background-left-out"));
        }
        // Near the sensor, the same speckle is the first half of a double exposure.
        VERIFY_BELOW(
            rmsDifference(Field(engine_.render({hologram, hologram}, recipe_, View::Field)->toImage()),
                          Field(phaseSize, 1)),
            1e-2);
        QVERIFY(engine_.findingsOf({hologram, hologram}, recipe_).warnings.empty());
    }
};

HOLOLOUPE_SUITE(CarrierTest, "carrier")

} // namespace hololoupe::test

#include "carrier_test.moc"
