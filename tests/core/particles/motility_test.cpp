#include "core/analysis/tracks/motility.h"
#include "core/analysis/tracks/track_tables.h"
#include "tests/support/suite.h"

#include <random>

namespace hololoupe::test {

class MotilityTest : public QObject {
    Q_OBJECT

    /// Lengths are in micrometres, and time is in frames.
    struct Cell {
        double speed = 0, diffusion = 0, turn = 0, climb = 0;
        int frameStep = 1;
        bool hasGaps = false;
    };

    Track trackOf(const Cell& cell, int points = 200) {
        constexpr double sidewaysNoise = 0.03, depthNoise = 0.4;
        std::normal_distribution<double> gaussian;
        const auto jostle = [&] { return std::sqrt(2 * cell.diffusion) * gaussian(random_); };
        Track track;
        double x = 0, y = 0, z = 0, angle = 3 * gaussian(random_);
        for (int frame = 0; frame < points * cell.frameStep; ++frame) {
            if (frame % cell.frameStep == 0 && !(cell.hasGaps && random_() % 10 == 0))
                track.points.push_back({frame, (x + sidewaysNoise * gaussian(random_)) * 1e-6,
                                        (y + sidewaysNoise * gaussian(random_)) * 1e-6,
                                        (z + depthNoise * gaussian(random_)) * 1e-6});
            angle += cell.turn;
            x += cell.speed * std::cos(angle) + jostle();
            y += cell.speed * std::sin(angle) + jostle();
            z += cell.climb + jostle();
        }
        return track;
    }

    double meanOf(double Motility::*quantity, const Cell& cell) {
        double sum = 0;
        for (int trial = 0; trial < 40; ++trial)
            sum += motilityOf(trackOf(cell)).*quantity;
        return sum / 40;
    }

    std::mt19937 random_{11};

private slots:
    void jitterAndDiffusionAreNotSwimming() {
        int swimmers = 0;
        for (int trial = 0; trial < 300; ++trial)
            swimmers += motilityOf(trackOf({.diffusion = trial % 2 * 0.01}, 20 + trial)).swimSpeed > 0;
        VERIFY_BELOW(swimmers, 7);
        VERIFY_BELOW(std::abs(meanOf(&Motility::diffusion, {.diffusion = 0.01}) * 1e12 / 0.01 - 1), 0.06);
        VERIFY_BELOW(std::abs(meanOf(&Motility::diffusion, {}) * 1e12), 1e-4);
    }

    void aSwimmerHasItsSpeed() {
        for (const Cell& cell : {Cell{0.4, 0.005}, Cell{0.4, 0.005, 0.03}, Cell{0.3, 0.005, 0, 0.3},
                                 Cell{.speed = 0.4, .frameStep = 3}, Cell{.speed = 0.4, .hasGaps = true}})
            VERIFY_BELOW(
                std::abs(meanOf(&Motility::swimSpeed, cell) * 1e6 / std::hypot(cell.speed, cell.climb) - 1),
                0.05);
    }

    void aCircleTurnsAndIsNotStraight() {
        const Motility circle = motilityOf(trackOf({.speed = 2, .turn = 2 * M_PI / 50}));
        VERIFY_BELOW(std::abs(circle.turningAngle / circle.turningLag * 50 / (2 * M_PI) - 1), 0.05);
        VERIFY_BELOW(circle.straightness, 0.02);
        VERIFY_BELOW(1 - motilityOf(trackOf({.speed = 2})).straightness, 0.01);
    }

    void thePopulationLeavesOutWhatIsTooShortToTell() {
        const std::vector tracks = {trackOf({0.4}), trackOf({0.4}), trackOf({0.4}), trackOf({}),
                                    trackOf({0.4}, 3)};
        const Table population = populationTable(trackSummaryTable(tracks, 50));
        QCOMPARE(population["tracks"].numbers()[0], 4.0);
        QCOMPARE(population["mean"].numbers()[0], 0.75);
        VERIFY_BELOW(std::abs(population["mean"].numbers()[1] - 20), 0.5);
    }
};

HOLOLOUPE_SUITE(MotilityTest, "motility")

} // namespace hololoupe::test

#include "motility_test.moc"
