#include "tests/support/backend_suite.h"
#include "tests/support/phase_scenes.h"

namespace hololoupe::test {

class PhaseShiftingTest : public BackendSuite {
    Q_OBJECT

    /// The beam is brighter in its middle, and the dark level is 0.3. A tilt is the growth of a step across
    /// the frame, in radians.
    static Recording setOf(const Field& phase, const std::vector<double>& degrees,
                           const std::vector<double>& gains, const std::vector<double>& tilts = {}) {
        Recording recording{.dark = Field(phaseSize, 0.3).realImage()};
        for (std::size_t frame = 0; frame < degrees.size(); ++frame) {
            const Field grain = noise(phaseSize, frame + 1, -0.005, 0.005);
            const double tilt = tilts.empty() ? 0 : tilts[frame] / phaseSize.width;
            recording.shifted.push_back(
                Field::of(phaseSize, [&](int x, int y) {
                    const double beam = 1 - 3e-5 * std::norm(Value(x - 80, y - 70));
                    return 0.3 +
                           gains[frame] * beam *
                               std::norm(std::polar(0.7, phase(x, y).real()) +
                                         std::polar(1.0, degrees[frame] * pi / 180 +
                                                             tilt * (x - 87 + 0.3 * (y - 72)))) +
                           grain(x, y).real();
                }).realImage());
        }
        recording.frame = recording.shifted.front();
        return recording;
    }

    static Field tiltedCell(double slope) {
        const Field cell = cellPhase(5);
        return Field::of(phaseSize, [&](int x, int y) { return cell(x, y) + slope * (x + 0.5 * y); });
    }

    double errorOf(const Recording& recording, const std::vector<double>& steps) const {
        return rmsDifference(render(recording,
                                    {.mode = Mode::PhaseShifting,
                                     .shifts = {.steps = steps},
                                     .pad = Pad::None,
                                     .flattening = {1}},
                                    View::Unwrapped),
                             cellPhase(5));
    }

private slots:
    void takesGivenStepsHoweverUneven() {
        VERIFY_BELOW(errorOf(setOf(tiltedCell(0), {0, 100, 230}, {1, 1, 1}), {0, 100, 230}), 0.004);
        VERIFY_BELOW(
            errorOf(setOf(tiltedCell(0), {0, 90, 180, 270}, {1, 1.1, 0.85, 0.95}), {0, 90, 180, 270}), 0.004);
        VERIFY_BELOW(errorOf(setOf(tiltedCell(0.2), {0, 120, 240}, {1, 1.1, 0.85}), {0, 120, 240}), 0.006);
    }

    void estimatesTheStepsAndTheDrift() {
        using Numbers = std::vector<double>;
        for (const auto& [steps, gains] :
             {std::pair<Numbers, Numbers>({0, 105, 250}, {1.05, 1, 0.95}),
              {{0, 78, 171, 283}, {1.1, 0.9, 1.04, 0.96}},
              {{0, 60, 135, 190, 275, 330}, {0.9, 0.94, 0.98, 1.02, 1.06, 1.1}}}) {
            for (const double slope : {0.0, 0.2}) {
                const Recording recording = setOf(tiltedCell(slope), steps, gains);
                VERIFY_BELOW(errorOf(recording, {}), 0.01);
                Engine engine(device());
                const Findings findings = engine.findingsOf(recording, {.mode = Mode::PhaseShifting});
                for (std::size_t frame = 0; frame < steps.size(); ++frame) {
                    VERIFY_BELOW(std::abs(findings.steps[frame] - steps[frame]), 0.5);
                    VERIFY_BELOW(std::abs(findings.gains[frame] - gains[frame]), 0.005);
                }
            }
        }
    }

    void followsStepsThatTiltAcrossTheFrame() {
        for (const double slope : {0.15, 0.9}) {
            VERIFY_BELOW(
                errorOf(setOf(tiltedCell(slope), {0, 110, 235}, {1, 1.05, 0.95}, {0, 0.6, -0.8}), {}), 0.012);
            VERIFY_BELOW(
                errorOf(setOf(tiltedCell(slope), {0, 80, 170, 275}, {1, 1, 1, 1}, {0, 0.5, 1.2, -0.4}), {}),
                0.012);
        }
    }

    /// The first and the last step cross in the middle of the frame.
    void carrierFringesBridgeStepsThatCoincide() {
        Engine engine(device());
        const Recording recording = setOf(tiltedCell(1.3), {0, 140, 5}, {1, 1, 1}, {0, 0.6, 2});
        const Findings findings = engine.findingsOf(recording, {.mode = Mode::PhaseShifting});
        const auto picture = engine.render(recording, {.mode = Mode::PhaseShifting}, View::Unwrapped);
        VERIFY_BELOW(innerDifference(Field(picture->toImage()), cellPhase(5)), 0.03);
        QVERIFY(hasWarning(findings.warnings, "alike-steps"));
        VERIFY_BELOW(std::abs(findings.removedCarrier.value().x - 1.3 / (2 * pi)), 1e-4);
    }

    void doubtsAWeakObjectAndInventsNoDriftForIt() {
        Engine engine(device());
        const Findings findings = engine.findingsOf(setOf(cellPhase(1), {0, 90, 180, 270}, {1, 1, 1, 1}),
                                                    {.mode = Mode::PhaseShifting}, View::Hologram);
        QVERIFY(hasWarning(findings.warnings, "uncertain-steps"));
        VERIFY_BELOW(std::ranges::max(findings.gains), 1.02);
        VERIFY_BELOW(std::abs(findings.steps[1] - 90), 3);
    }

    void saysWhenTheFramesCannotTell() {
        const Recording recording = setOf(Field(phaseSize), {0, 90, 180}, {1, 1, 1});
        VERIFY_CONTAINS(messageOf([&] { errorOf(recording, {}); }), "cannot be estimated");
        VERIFY_CONTAINS(messageOf([&] { errorOf(recording, {0, 180, 360}); }), "three different");
    }
};

HOLOLOUPE_SUITE(PhaseShiftingTest, "phase_shifting")

} // namespace hololoupe::test

#include "phase_shifting_test.moc"
