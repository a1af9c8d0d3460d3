#include "core/analysis/particles/threshold_sweep.h"
#include "tests/core/threshold/plain_threshold.h"
#include "tests/support/backend_suite.h"
#include "tests/support/scenes.h"

namespace hololoupe::test {

class ThresholdSweepTest : public BackendSuite {
    Q_OBJECT

    static constexpr Size size{75, 41};
    static constexpr int planes = 60;
    static constexpr LocateSettings settings{.measure = VoxelScore::Intensity, .window = 3, .sigmas = 5};

    int planesMade_ = 0;

    /// Noise and three bright blobs, which cross a segment's end and touch the borders.
    static plain::Volume blobs(double gain = 1) {
        plain::Volume volume;
        for (int plane = 0; plane < planes; ++plane) {
            const Field grain = noise(size, plane + 1, 0.9, 1.1);
            volume.push_back(Field::of(size, [&](int x, int y) {
                const auto blob = [&](int atX, int atY, int atPlane) {
                    return std::exp(-std::pow(std::hypot(x - atX, y - atY, (plane - atPlane) / 3.0), 2) / 12);
                };
                return gain * (grain(x, y).real() + blob(32, 20, 30) + blob(73, 1, 8) + blob(1, 39, 52));
            }));
        }
        return volume;
    }

    static plain::Volume measured(plain::Volume volume) {
        for (Field& plane : volume)
            plane = plain::measured(plane, settings.measure, settings.window);
        return volume;
    }

    static double thresholdOf(const plain::Volume& measures) {
        const auto [mean, deviation] = plain::meanAndDeviation(measures);
        return mean + settings.sigmas * deviation;
    }

    std::vector<VoxelComponent> find(ThresholdSweep& sweep, const plain::Volume& volume) {
        planesMade_ = 0;
        const auto upload = [&](std::span<const int> wanted, Memory& modulus) {
            planesMade_ += static_cast<int>(wanted.size());
            std::vector<float> stack;
            for (const int plane : wanted)
                std::ranges::copy(volume[plane].realImage()->toFloats(), std::back_inserter(stack));
            device()->upload(stack.data(), stack.size() * sizeof(float), modulus);
        };
        return componentsOf(sweep.select({size, static_cast<int>(volume.size()), upload}).runs);
    }

private slots:
    void measuresMatchPlainOnes() {
        constexpr Size tiles{270, 139}; // More than one tile or band each way.
        const Field modulus = noise(tiles, 1).map([](Value value) { return value.real(); });
        Buffer<float> values, results;
        values.upload(*device(), modulus.realImage()->toFloats().data(), tiles.area());
        results.reserve(*device(), tiles.area());
        Buffer<math::Tally> tallies;
        tallies.reserve(*device(), 1);
        for (const char* name : namesOf<VoxelScore>) {
            for (const int window : {1, 2, 15, 16, 17, 41}) {
                const auto kind = fromName<VoxelScore>(name);
                WindowedMeasure measure(*device(), kind, window);
                measure.apply(
                    {.width = tiles.width, .height = tiles.height, .planes = 1, .threshold = HL_LARGEST},
                    {.modulus = values.get(), .values = &*results, .tallies = &*tallies});
                const Field found(Image(tiles, results.download(*device(), tiles.area())));
                const Field expected = plain::measured(modulus, kind, window);
                const double mean = plain::meanAndDeviation({expected}).first;
                VERIFY_BELOW(largestDifference(found, expected), 1e-5 * mean + 1e-12);
                VERIFY_BELOW(std::abs(math::firstMean(tallies.download(*device(), 1)[0]) - mean),
                             1e-5 * mean + 1e-12);
            }
        }
    }

    void oneSweepIsEnough() {
        const plain::Volume volume = blobs(), measures = measured(volume);
        ThresholdSweep sweep(*device(), settings);
        const auto found = find(sweep, volume);
        QCOMPARE(found.size(), std::size_t{3});
        QVERIFY(plain::agree(found, plain::componentsAbove(measures, thresholdOf(measures))));
        VERIFY_BELOW(planesMade_, planes + 5);
    }

    void theBudgetChangesOnlyTheTime() {
        const plain::Volume volume = blobs();
        ThresholdSweep ample(*device(), settings);
        const auto expected = find(ample, volume);
        const int fewest = planesMade_;
        for (const std::size_t bytes : {0, 1'000, 30'000}) {
            ThresholdSweep tight(*device(), settings, bytes);
            QVERIFY(find(tight, volume) == expected);
            QVERIFY(planesMade_ > fewest);
        }
    }

    void anEstimateThatWasTooHighLosesNothing() {
        plain::Volume volume = blobs();
        // The middle plane is looked at first.
        volume[planes / 2] = volume[planes / 2].map([](Value value) { return 1.4 * value; });
        const plain::Volume measures = measured(volume);
        ThresholdSweep sweep(*device(), settings);
        QVERIFY(plain::agree(find(sweep, volume), plain::componentsAbove(measures, thresholdOf(measures))));
        QVERIFY(planesMade_ > planes + 4);
    }

    void aFixedThresholdIsThatOfTheFirstFrameThatIsNotBlank() {
        const plain::Volume first = blobs(), second = blobs(0.9), measures = measured(second);
        LocateSettings fixing = settings;
        fixing.fixesThreshold = true;
        ThresholdSweep fixed(*device(), fixing), following(*device(), settings);
        QVERIFY(find(fixed, plain::Volume(3, Field(size))).empty());
        QVERIFY(find(fixed, first) == find(following, first));
        const auto found = find(fixed, second);
        QCOMPARE(planesMade_, planes);
        QVERIFY(plain::agree(found, plain::componentsAbove(measures, thresholdOf(measured(first)))));
        QVERIFY(
            plain::agree(find(following, second), plain::componentsAbove(measures, thresholdOf(measures))));
        QVERIFY(find(following, second) != found);
    }

    void refusesToSelectMuchOfTheVolume() {
        ThresholdSweep sweep(*device(), {.measure = VoxelScore::Intensity, .window = 3, .sigmas = 0});
        VERIFY_CONTAINS(messageOf([&] {
                            find(sweep, {noise(size, 1), noise(size, 2)});
                        }),
                        "0 sigmas selects too much");
    }
};

HOLOLOUPE_SUITE(ThresholdSweepTest, "threshold_sweep")

} // namespace hololoupe::test

#include "threshold_sweep_test.moc"
