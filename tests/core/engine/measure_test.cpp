#include "core/analysis/measure.h"
#include "core/analysis/measurements.h"
#include "core/engine/backends.h"
#include "core/engine/engine.h"
#include "core/film/saturation.h"
#include "tests/core/phase/object_scenes.h"
#include "tests/support/suite.h"

namespace hololoupe::test {

class MeasureTest : public QObject {
    Q_OBJECT

    Engine engine_{openDevice(Backend::Cpu)};

    std::shared_ptr<const Picture> pictureOf(const Field& field, std::optional<Region> crop = {}) {
        return engine_.render({field.realImage()}, {.crop = crop}, View::Raw);
    }
    static Field ramp() {
        return Field::of({20, 10}, [](int x, int y) { return x + 100.0 * y; });
    }
    /// Counts spread evenly up to `highest`, and cut off at `level`.
    static Field exposure(double highest, double level, double step = 1) {
        return noise({200, 200}, 1, 0, highest).map([&](Value value) {
            return std::min(level, step * std::floor(value.real() / step));
        });
    }

    /// The number in a column of a region's statistics, or NaN where there is no such column.
    double measured(const Field& phase, View view, Region region, const std::string& column,
                    Mode mode = Mode::Field) {
        const Recipe recipe{.optics = lensless, .mode = mode, .pad = Pad::None};
        const auto picture = engine_.render({waveWithPhase(phase).complexImage()}, recipe, view);
        const Table table = statisticsTable({*picture, view, recipe, phase.size}, Roi::around(region));
        const auto found = std::ranges::find(table.columns(), column, &Column::heading);
        return found == table.columns().end() ? NAN : found->numbers().front();
    }

private slots:
    void aProfileInterpolatesInTheImagesOwnPixels() {
        const auto picture = pictureOf(ramp(), Region{2, 1, 10, 8});
        QCOMPARE(profileAlong(*picture, View::Raw, {3, 2}, {6, 6}),
                 (std::vector{203.f, 283.6f, 364.2f, 444.8f, 525.4f, 606.f}));
        QCOMPARE(profileAlong(*picture, View::Raw, {10, -5}, {13, -5}),
                 (std::vector<float>{110, 111, 111, 111}));
        QCOMPARE(profileAlong(*picture, View::Raw, {4.5, 2}, {4.5, 2}), std::vector{204.5f});
        VERIFY_CONTAINS(messageOf([&] { profileAlong(*picture, View::Raw, {0, 0}, {1e12, 0}); }), "too long");
    }

    void aPhaseGoesTheShortWayRound() {
        const auto picture = pictureOf(Field::of({2, 1}, [](int x, int) { return x == 0 ? 3.0 : -2.0; }));
        VERIFY_BELOW(std::abs(profileAlong(*picture, View::Phase, {0.5, 0}, {0.5, 0})[0] - (0.5 - pi)), 1e-6);
        QCOMPARE(profileAlong(*picture, View::Real, {0.5, 0}, {0.5, 0})[0], 0.5f);
    }

    void statisticsTakeTheFiniteValuesThatAreShown() {
        Field field = ramp();
        field(4, 1) = NAN;
        const auto picture = pictureOf(field, Region{2, 1, 10, 8});
        const auto statisticsIn = [&](Region box) {
            return statisticsOf(valuesIn(*picture, Roi::around(box).pixels(picture->region())),
                                View::Modulus);
        };
        const Statistics found = statisticsIn({0, 0, 7, 2}); // 102, 103, 105 and 106.
        QCOMPARE(found.pixels, std::size_t{4});
        QCOMPARE(found.mean, 104.0);
        QCOMPARE(found.deviation, std::sqrt(10.0 / 3));
        QCOMPARE(found.minimum, 102.0);
        QCOMPARE(found.median, 104.0);
        QCOMPARE(found.maximum, 106.0);
        QCOMPARE(statisticsIn({2, 1, 4, 1}).median, 103.0);
        QCOMPARE(statisticsIn({2, 1, 1, 1}).deviation, 0.0);
        QCOMPARE(statisticsIn({15, 2, 3, 3}).pixels, std::size_t{0});
    }

    void aDryMassIsMeasuredAgainstTheBackgroundAroundIt() {
        const double picograms = 2 * pi * std::pow(20 * 2.2, 2) / 2 * 0.532 / (2 * pi) / 0.18;
        const Field grain = noise(phaseSize, 1, -0.03, 0.03);
        for (const double curvature : {0.0, 2e-4}) {
            const Field uneven = Field::of(phaseSize, [&](int x, int y) {
                return 0.3 + 0.004 * x + curvature * std::norm(Value(x - 40, y - 90)) + grain(x, y).real();
            });
            const auto errorOf = [&](const Field& cells, Region region) {
                return std::abs(
                    measured(sumOf(cells, uneven), View::OpticalPath, region, "dry_mass_pg") / picograms - 1);
            };
            const Field cell = domePhase({80, 70}, 20, 2);
            VERIFY_BELOW(errorOf(sumOf(cell, sumOf(domePhase({127, 70}, 20, 3), domePhase({70, 27}, 16, 3))),
                                 {55, 45, 50, 50}),
                         0.01);
            VERIFY_BELOW(errorOf(cell, Region::whole(phaseSize)), 0.02);
            VERIFY_BELOW(errorOf(domePhase({24, 23}, 20, 2), {0, 0, 50, 50}), 0.01);
        }
    }

    void anInlineHologramHasNoDryMass() {
        QVERIFY(std::isnan(
            measured(cellPhase(1), View::Unwrapped, {50, 30, 90, 80}, "dry_mass_pg", Mode::Inline)));
    }

    void aWrappedPhaseHasCircularStatistics() {
        for (const unsigned seed : {1, 2, 3}) {
            const Field phase = noise({60, 60}, seed, pi - 0.3, pi + 0.3);
            const Region all = Region::whole(phase.size);
            VERIFY_BELOW(std::abs(measured(phase, View::Phase, all, "mean") - pi), 0.01);
            VERIFY_BELOW(std::abs(measured(phase, View::Phase, all, "median") - pi), 0.02);
            VERIFY_BELOW(std::abs(measured(phase, View::Phase, all, "deviation") - 0.3 / std::sqrt(3.0)),
                         0.005);
        }
    }

    void flagsClippedPixelsAtEveryBitDepth() {
        for (const double level : {255, 1023, 4095, 16383, 65535, 65520}) {
            const double step = level == 65520 ? 16 : 1;
            const Field clipped = exposure(level / 0.98, level, step);
            for (const auto& frame : {clipped.realImage<std::uint16_t>(), clipped.realImage<float>()}) {
                const Saturation found = findSaturation(*frame).value_or(Saturation());
                QCOMPARE(found.level, level);
                VERIFY_BELOW(std::abs(found.fraction - 0.02), 0.003);
            }
            QVERIFY(!findSaturation(*exposure(level + step, level, step).realImage<std::uint16_t>()));
            QVERIFY(!findSaturation(*exposure(0.9 * level, level, step).realImage()));
            QVERIFY(!findSaturation(*Field({9, 9}, level).realImage()));
        }
        QVERIFY(findSaturation(*exposure(260, 255).realImage<std::uint8_t>()));
        QVERIFY(!findSaturation(*exposure(260, 255).complexImage()));
    }
};

HOLOLOUPE_SUITE(MeasureTest, "measure")

} // namespace hololoupe::test

#include "measure_test.moc"
