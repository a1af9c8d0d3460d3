#include "tests/core/phase/object_scenes.h"
#include "tests/support/backend_suite.h"

namespace hololoupe::test {

class FillTest : public BackendSuite {
    Q_OBJECT

private slots:
    void continuesATiltedOrCurvedBackgroundPastANeighbour() {
        const Field cell = domePhase({70, 65}, 22, 3), neighbour = domePhase({120, 70}, 20, 2),
                    grain = noise(phaseSize, 1, -0.02, 0.02);
        const Recipe recipe{
            .optics = lensless, .mode = Mode::Field, .cleans = {{{70, 65}, 0, 27, CleanKind::Fill}}};
        for (const auto& [tilt, curvature] : {std::pair(0.0, 0.0), {0.04, 0.0}, {0.0, 5e-4}, {-0.3, -1e-3}}) {
            const auto bent = [&, tilt = tilt, curvature = curvature](const Field& phase) {
                return Field::of(phaseSize, [&](int x, int y) {
                    return std::polar(0.8, phase(x, y).real() + tilt * x +
                                               curvature * std::norm(Value(x - 120, y - 90)));
                });
            };
            const Field filled =
                render({sumOf(bent(sumOf(cell, neighbour)), grain).complexImage()}, recipe, View::Field);
            VERIFY_BELOW(largestDifference(filled, bent(neighbour)), 0.04);
        }
    }
};

HOLOLOUPE_SUITE(FillTest, "fill")

} // namespace hololoupe::test

#include "fill_test.moc"
