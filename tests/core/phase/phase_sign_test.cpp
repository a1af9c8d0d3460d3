#include "core/analysis/phase_sign.h"
#include "tests/core/phase/object_scenes.h"
#include "tests/support/backend_suite.h"

namespace hololoupe::test {

class PhaseSignTest : public QObject {
    Q_OBJECT

    Engine engine_{openDevice(Backend::Cpu)};
    const Recipe recipe_{.mode = Mode::OffAxis};

    /// The engine takes the carrier with a positive x, so the other two need the phase inverted.
    static constexpr std::array<Frequency, 4> tilts{
        {{0.25, 0.22}, {-0.25, 0.22}, {0.21, -0.26}, {-0.21, -0.26}}};

    std::optional<bool> signOf(const Field& wave, Frequency tilt, const Recipe& recipe,
                               double curvature = 0) {
        return shouldInvertPhase(engine_, {offAxisFringes(wave, tilt, curvature).realImage()}, recipe);
    }

private slots:
    void objectsBecomeBumpsWhicheverWayTheReferenceTilts() {
        const Field bars =
            Field::of(phaseSize, [](int x, int y) { return x % 40 > 28 && y > 30 && y < 110 ? 1.5 : 0.0; });
        for (const Field& phase : {cellPhase(0.3), cellPhase(7), domePhase({85, 70}, 62, 5),
                                   crowdPhase(5, 6, 1, 1), crowdPhase(45, 20, 2, 2), bars})
            for (const Frequency tilt : tilts)
                QCOMPARE(signOf(waveWithPhase(phase), tilt, recipe_, 4e-4), std::optional(tilt.x < 0));
    }

    void theRecipesOwnSignFlatteningAndCropDoNotMatter() {
        const Recipe edited{
            .mode = Mode::OffAxis, .invertsPhase = true, .crop = Region{0, 0, 20, 20}, .flattening = {6}};
        for (const Frequency tilt : tilts) {
            const Recording recording{offAxisFringes(waveWithPhase(cellPhase(3)), tilt, 3e-4).realImage(),
                                      offAxisFringes(Field(phaseSize, 1), tilt, 3e-4, 2).realImage()};
            QCOMPARE(shouldInvertPhase(engine_, recording, edited), std::optional(tilt.x < 0));
        }
    }

    void aNegativeIndexStepAsksForPits() {
        QCOMPARE(signOf(waveWithPhase(cellPhase(-3)), tilts[0],
                        {.mode = Mode::OffAxis, .material = {.indexStep = -0.3}}),
                 std::optional(false));
    }

    void theSignUnderWhichZIsSharpWins() {
        const Field discs =
            crowdPhase(8, 9, 4, 3).map([](Value value) { return std::min(value.real(), 1.0); });
        for (const Field& object :
             {discs.map([](Value value) { return 1.0 - 0.8 * value; }), waveWithPhase(discs)}) {
            const Field wave = reference::propagate(object, lensless, -1e-3);
            for (const double z : {1e-3, -1e-3})
                for (const Frequency tilt : {tilts[0], tilts[1]})
                    QCOMPARE(signOf(wave, tilt, {.optics = lensless, .mode = Mode::OffAxis, .z = z}),
                             std::optional((tilt.x < 0) != (z < 0)));
        }
    }

    void cellsInFocusStayBumpsAtAnyOtherZ() {
        for (const double z : {-2e-3, -20e-6, 20e-6, 2e-3})
            QCOMPARE(signOf(waveWithPhase(crowdPhase(5, 18, 3, 4)), tilts[1],
                            {.optics = lensless, .mode = Mode::OffAxis, .z = z}),
                     std::optional(true));
    }

    void stepsThatFallAreNoticed() {
        const Field phase = cellPhase(3);
        for (const double step : {1.7, -1.7}) {
            Recording recording;
            for (int frame = 0; frame < 4; ++frame)
                recording.shifted.push_back(Field::of(phaseSize, [&](int x, int y) {
                                                return 2 +
                                                       std::cos(phase(x, y).real() + 0.1 * x - frame * step);
                                            }).realImage());
            recording.frame = recording.shifted.front();
            QCOMPARE(shouldInvertPhase(engine_, recording, {.mode = Mode::PhaseShifting}),
                     std::optional(step < 0));
        }
    }

    void saysNothingWhereItCannotTell() {
        QVERIFY(!signOf(Field(phaseSize, 1), tilts[0], recipe_, 4e-4));
        QVERIFY(!signOf(speckleOf([](double u, double v) { return std::hypot(u, v) < 0.1; }, 1), tilts[0],
                        recipe_));
        QVERIFY(!shouldInvertPhase(engine_, {Field(phaseSize, 1).realImage()}, recipe_));
    }
};

HOLOLOUPE_SUITE(PhaseSignTest, "phase_sign")

} // namespace hololoupe::test

#include "phase_sign_test.moc"
