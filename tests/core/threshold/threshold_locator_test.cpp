#include "core/analysis/particles/locator.h"
#include "core/film/recording_loader.h"
#include "core/recipe/depths.h"
#include "tests/core/threshold/plain_threshold.h"
#include "tests/support/backend_suite.h"
#include "tests/support/scenes.h"
#include "tests/support/test_files.h"

#include "tests/support/phase_scenes.h"
#include <fstream>

namespace hololoupe::test {

class ThresholdLocatorTest : public BackendSuite {
    Q_OBJECT

    static constexpr Size size{128, 128};
    static constexpr LocateSettings usual{.method = LocateMethod::Threshold, .window = 7, .sigmas = 5};

    const Recipe recipe_{.optics = microscope,
                         .pad = Pad::None,
                         .band = Band{3, 25},
                         .depthRange = {{2e-6, 14e-6}},
                         .planes = 25};
    const Field hologram_ =
        waveBehind({{{30, 40}, 5e-6, 3, std::polar(1.0, 0.6)}, {{95, 90}, 10e-6, 4, std::polar(1.0, 0.6)}},
                   size, microscope)
            .intensity();

    std::vector<Detection> locate(const LocateSettings& settings, const Recipe& recipe,
                                  const Progress& progress = {}) const {
        Engine engine(device());
        return createThresholdLocator(engine, settings)
            ->locate({hologram_.realImage(), Field(size, 1).realImage()}, recipe, progress);
    }

private slots:
    void findsAClearObjectInAMeasuredWave() {
        const Optics optics{532e-9, 2.2e-6};
        const Field wave = waveBehind({{{70, 50}, 1.5e-3, 5, std::polar(1.0, 0.5)}}, {160, 128}, optics);
        Engine engine(device());
        const std::vector<Detection> found =
            createThresholdLocator(engine, {})
                ->locate({wave.complexImage()},
                         {.optics = optics, .mode = Mode::Field, .depthRange = {{0, 4e-3}}, .planes = 81});
        QCOMPARE(found.size(), std::size_t{1});
        VERIFY_BELOW(std::abs(found[0].z - 1.5e-3), 0.1e-3);
    }

    void matchesThePlainMethod() {
        const Field filtered = reference::bandPass(hologram_, 3, 25);
        plain::Volume volume;
        for (const double z : evenDepths(recipe_, size))
            volume.push_back(
                plain::measured(reference::propagate(filtered, microscope, z).map([](Value value) {
                    return std::abs(value);
                }),
                                usual.measure, usual.window));
        const auto [mean, deviation] = plain::meanAndDeviation(volume);
        const auto expected = plain::componentsAbove(volume, mean + usual.sigmas * deviation);

        const std::vector<Detection> found = locate(usual, recipe_);
        QCOMPARE(found.size(), std::size_t{2});
        QCOMPARE(found.size(), expected.size());
        const double pitch = microscope.pitch();
        for (std::size_t index = 0; index < found.size(); ++index) {
            const VoxelComponent& truth = expected[index];
            VERIFY_BELOW(std::hypot(found[index].x / pitch - truth.x, found[index].y / pitch - truth.y),
                         0.01);
            VERIFY_BELOW(std::abs(found[index].z - (2e-6 + 0.5e-6 * truth.plane)), 0.01e-6);
            VERIFY_BELOW(std::abs(found[index].voxels - truth.voxels), 2);
            VERIFY_BELOW(std::abs(pi * std::pow(found[index].radius / pitch, 2) - truth.footprint), 1.5);
            VERIFY_BELOW(std::abs(found[index].strength - (truth.peak - mean) / deviation), 1e-3);
        }
    }

    void limitsIncludeTheirEnds() {
        std::vector<Detection> both = locate(usual, recipe_);
        QCOMPARE(both.size(), std::size_t{2});
        if (both[0].voxels > both[1].voxels)
            std::swap(both[0], both[1]);
        LocateSettings large = usual, small = usual;
        large.minVoxels = both[1].voxels;
        small.maxVoxels = both[0].voxels;
        QVERIFY(locate(large, recipe_) == std::vector{both[1]});
        QVERIFY(locate(small, recipe_) == std::vector{both[0]});
    }

    void aCropOnlyLeavesObjectsOut() {
        Recipe cropped = recipe_;
        cropped.crop = Region{80, 80, 40, 40};
        QVERIFY(locate(usual, cropped) == std::vector{locate(usual, recipe_).at(1)});
    }

    void searchesAfterTheCleans() {
        Recipe cleaned = recipe_;
        cleaned.cleans = {{{95, 90}, 10e-6, 8, CleanKind::Remove}};
        const std::vector<Detection> found = locate(usual, cleaned);
        QCOMPARE(found.size(), std::size_t{1});
        VERIFY_BELOW(std::abs(found[0].x / microscope.pitch() - 30), 1);
    }

    void reportsProgressAndStops() {
        std::vector<double> fractions;
        locate(usual, recipe_, Progress({}, [&](double fraction) { fractions.push_back(fraction); }));
        QVERIFY(fractions.size() > 2 && std::ranges::is_sorted(fractions) && fractions.back() == 1);

        std::stop_source stop;
        const Progress stopping(stop.get_token(), [&](double fraction) {
            if (fraction > 0.5)
                stop.request_stop();
        });
        QCOMPARE(messageOf([&] { locate(usual, recipe_, stopping); }), "cancelled");
    }

    void refusesSenselessSettings() {
        const auto refusal = [&](const LocateSettings& settings) {
            return messageOf([&] { locate(settings, recipe_); });
        };
        VERIFY_CONTAINS(refusal({.window = 0}), "at least 1 pixel");
        VERIFY_CONTAINS(refusal({.window = 129}), "too few for a window of 129");
        VERIFY_CONTAINS(refusal({.sigmas = -1}), "0 sigmas or more");
        VERIFY_CONTAINS(refusal({.minVoxels = -1}), "cannot be negative");
        VERIFY_CONTAINS(refusal({.minVoxels = 9, .maxVoxels = 8}), "at least 9 voxels and at most 8");
    }

    void findsHoloTrackersBacteria() {
        const Recipe recipe{.input = realData("bacteria/frames/frame1.png"),
                            .background = Background::from(realData("bacteria/mean.tif")),
                            .optics = microscope,
                            .pad = Pad::None,
                            .band = Band{15, 125},
                            .depthRange = {{0, 99.5e-6}},
                            .planes = 200};
        SKIP_WITHOUT(recipe.input);
        if (device()->info().backend != "cpu" && !device()->info().isGpu)
            QSKIP("OpenCL on a processor is too slow for this");
        Engine engine(device());
        const std::vector<Detection> found =
            createThresholdLocator(engine, {.method = LocateMethod::Threshold})
                ->locate(RecordingLoader(recipe.input).load(recipe, 0), recipe);
        QCOMPARE(found.size(), std::size_t{75});

        std::ifstream table(realData("bacteria/holotracker-frame1.csv"));
        std::string line;
        std::getline(table, line);
        int matched = 0;
        while (std::getline(table, line)) {
            const QStringList cells = QString::fromStdString(line).split(',');
            const auto metres = [&](int column) { return cells[column].toDouble() * 1e-6; };
            matched += std::ranges::any_of(found, [&](const Detection& ours) {
                return std::hypot(ours.x - metres(0), ours.y - metres(1), ours.z - metres(2)) < 0.5e-6;
            });
        }
        QCOMPARE(matched, 75);
    }
};

HOLOLOUPE_SUITE(ThresholdLocatorTest, "threshold_locator")

} // namespace hololoupe::test

#include "threshold_locator_test.moc"
