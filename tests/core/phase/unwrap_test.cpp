#include "tests/support/backend_suite.h"
#include "tests/support/phase_scenes.h"

namespace hololoupe::test {

class UnwrapTest : public BackendSuite {
    Q_OBJECT

    Field unwrapped(const Field& wave, Unwrapping method, View view = View::Unwrapped,
                    Material material = {}) const {
        return render({wave.complexImage()},
                      {.optics = lensless,
                       .mode = Mode::Field,
                       .pad = Pad::None,
                       .unwrapping = method,
                       .material = material},
                      view);
    }

    static Field hills(Size size) {
        const Field cell = cellPhase(30, size);
        return Field::of(
            size, [&](int x, int y) { return cell(x, y) + 2 * std::sin(x / 9.0) * std::sin(y / 13.0); });
    }

private slots:
    void bothMethodsAreExactOnASmoothPhase() {
        for (const Unwrapping method : {Unwrapping::Fast, Unwrapping::Quality})
            VERIFY_BELOW(
                largestDifference(unwrapped(waveWithPhase(hills(phaseSize)), method), hills(phaseSize)),
                1e-4);
    }

    void takesAnyShape() {
        SKIP_ON_SOFTWARE_OPENCL();
        for (const Size size : {Size{1, 1}, Size{31, 1}, Size{1, 30}, Size{53, 97}}) {
            const Field ramp = Field::of(size, [&](int x, int y) {
                return 2.5 * (x - (size.width - 1) / 2.0) - 1.9 * (y - (size.height - 1) / 2.0);
            });
            for (const Unwrapping method : {Unwrapping::Fast, Unwrapping::Quality})
                VERIFY_BELOW(largestDifference(unwrapped(waveWithPhase(ramp), method), ramp), 1e-3);
        }
    }

    /// A dark disk and a dark bar hold only noise, full of residues.
    void bothSurviveNoiseAndDarknessAndAddOnlyWholeTurns() {
        const Field truth = hills(phaseSize), grain = noise(phaseSize, 5, -0.55, 0.55);
        const auto isDark = [](int x, int y) {
            return std::hypot(x - 110, y - 75) < 14 || (std::abs(x - 70) < 4 && y > 25);
        };
        const Field wave = Field::of(phaseSize, [&](int x, int y) {
            return isDark(x, y) ? 0.2 * grain(x, y) : std::polar(1.0, truth(x, y).real()) + grain(x, y);
        });
        for (const Unwrapping method : {Unwrapping::Fast, Unwrapping::Quality}) {
            const Field found = unwrapped(wave, method);
            int wrong = 0;
            double worstTurn = 0;
            for (int y = 0; y < phaseSize.height; ++y) {
                for (int x = 0; x < phaseSize.width; ++x) {
                    QVERIFY(std::isfinite(found(x, y).real()));
                    wrong += !isDark(x, y) && std::abs(found(x, y) - truth(x, y)) > pi;
                    worstTurn =
                        std::max(worstTurn,
                                 std::abs(std::remainder(found(x, y).real() - std::arg(wave(x, y)), 2 * pi)));
                }
            }
            VERIFY_BELOW(wrong, 20);
            VERIFY_BELOW(worstTurn, 2e-3);
        }
    }

    /// The noise has as much power as the wave.
    void neitherMethodSlipsInHeavyNoise() {
        const Field truth = cellPhase(20, phaseSize, 35), first = noise(phaseSize, 6, -0.87, 0.87),
                    second = noise(phaseSize, 7, -0.87, 0.87);
        const Field wave = Field::of(phaseSize, [&](int x, int y) {
            return std::polar(1.0, truth(x, y).real()) + first(x, y) + second(x, y);
        });
        for (const Unwrapping method : {Unwrapping::Fast, Unwrapping::Quality}) {
            const Field found = unwrapped(wave, method);
            double wrong = 0;
            for (std::size_t pixel = 0; pixel < found.values.size(); ++pixel)
                wrong +=
                    !(std::abs(found.values[pixel] - truth.values[pixel]) <= 1.25 * pi); // NaN is wrong too.
            VERIFY_BELOW(wrong / static_cast<double>(found.values.size()), 0.01);
        }
    }

    void unitsFollowFromTheWavelength() {
        const Field quarterTurn(phaseSize, Value(0, 1));
        const auto valueOf = [&](View view, Material material) {
            return unwrapped(quarterTurn, Unwrapping::Fast, view, material)(9, 9).real();
        };
        VERIFY_BELOW(std::abs(valueOf(View::OpticalPath, {}) - 133), 1e-3);
        VERIFY_BELOW(std::abs(valueOf(View::Height, {.indexStep = 0.05}) - 2660), 1e-2);
        VERIFY_BELOW(std::abs(valueOf(View::Height, {.reflects = true}) - 66.5), 1e-3);
        VERIFY_BELOW(std::abs(valueOf(View::DryMass, {.increment = 0.2}) - 0.665), 1e-5);
        VERIFY_CONTAINS(messageOf([&] { valueOf(View::Height, {}); }), "index step");
    }
};

HOLOLOUPE_SUITE(UnwrapTest, "unwrap")

} // namespace hololoupe::test

#include "unwrap_test.moc"
