#include "tests/support/backend_suite.h"
#include "tests/support/phase_scenes.h"

namespace hololoupe::test {

class FlattenTest : public BackendSuite {
    Q_OBJECT

    static Field bent(const Field& phase, double cubic = 0) {
        return Field::of(phase.size, [&](int x, int y) {
            return std::polar(1.0, phase(x, y).real() + 2 + 0.4 * x - 0.3 * y + 2e-3 * x * x - 1e-3 * x * y +
                                       3e-3 * y * y + cubic * x * y * y);
        });
    }

    static Field disk(double radius, auto heightAt) {
        return Field::of(phaseSize, [&](int x, int y) {
            const double inside = 1 - std::pow(std::hypot(x - 85, y - 70) / radius, 2);
            return inside > 0 ? heightAt(inside) : 0.0;
        });
    }

    Field flattened(const Field& wave, const Flattening& flattening, View view = View::Unwrapped) const {
        return render({wave.complexImage()},
                      {.optics = lensless, .mode = Mode::Field, .pad = Pad::None, .flattening = flattening},
                      view);
    }

private slots:
    void aCellDoesNotBiasTheFit() {
        VERIFY_BELOW(largestDifference(flattened(bent(cellPhase(9)), {2}), cellPhase(9)), 0.01);
        VERIFY_BELOW(largestDifference(flattened(bent(cellPhase(9), 1e-5), {3}), cellPhase(9)), 0.02);
        VERIFY_BELOW(largestDifference(flattened(bent(cellPhase(1)), {2}, View::Phase), cellPhase(1)), 0.01);
    }

    /// It covers more than half of the image, and a paraboloid fits it as well as the background.
    void neitherDoesALens() {
        const Field lens = disk(66, [](double inside) { return 12 * inside; });
        VERIFY_BELOW(largestDifference(flattened(bent(lens), {2}), lens), 0.02);
    }

    void aStepAcrossHalfTheFieldKeepsItsHeight() {
        const Field grain = noise(phaseSize, 3, -0.03, 0.03);
        for (const int order : {1, 2}) {
            for (const double slant : {0.0, 0.7}) {
                const Field found = flattened(
                    Field::of(phaseSize,
                              [&](int x, int y) {
                                  return std::polar(1.0, (x - 87 > slant * (y - 72) ? 1.2 : 0) + 0.01 * x +
                                                             (order - 1) * 3e-4 * y * y) +
                                         grain(x, y);
                              }),
                    {order});
                VERIFY_BELOW(
                    rmsDifference(found.cropped({145, 0, 30, 144}),
                                  found.cropped({0, 0, 30, 144}).map([](Value low) { return low + 1.2; })),
                    0.04);
            }
        }
    }

    void aDarkAreaHasNoSay() {
        const Field grain = noise(phaseSize, 2, -0.03, 0.03), lit = bent(Field(phaseSize));
        const Field wave =
            Field::of(phaseSize, [&](int x, int y) { return (x < 110 ? lit(x, y) : 0.0) + grain(x, y); });
        VERIFY_BELOW(
            rmsDifference(flattened(wave, {2}, View::Phase).cropped({0, 0, 105, 144}), Field({105, 144})),
            0.025);
    }

    void drawnRegionsChooseTheBackground() {
        const Field plateau = disk(60, [](double) { return 1.5; });
        const Field found = flattened(bent(plateau), {2, {{48, 33, 74, 74}}});
        VERIFY_BELOW(largestDifference(found, plateau.map([](Value height) { return height - 1.5; })), 0.05);
        // One small region cannot hold a curvature down.
        QVERIFY(doubtAboutRegions({2, {{80, 60, 9, 9}}}, phaseSize).has_value());
        VERIFY_BELOW(largestDifference(flattened(bent(plateau), {2, {{80, 60, 9, 9}}}), plateau), 0.05);
        VERIFY_CONTAINS(messageOf([&] {
                            flattened(bent(plateau), {2, {{5, 5, 2, 2}, {160, 130, 2, 2}}});
                        }),
                        "regions are too small");
    }
};

HOLOLOUPE_SUITE(FlattenTest, "flatten")

} // namespace hololoupe::test

#include "flatten_test.moc"
