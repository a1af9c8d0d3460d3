#include "core/film/averages/mean.h"
#include "core/film/averages/median.h"
#include "tests/support/suite.h"

#include <random>

namespace hololoupe::test {

class AveragesTest : public QObject {
    Q_OBJECT

    static constexpr Size size{13, 7};

    /// Frames in memory, of which the null ones cannot be read.
    struct Reel {
        std::vector<std::shared_ptr<const Image>> frames;
        int reads = 0;
        std::set<int> leftOut;

        template <class Sample, class Draw>
        Reel& add(int count, Draw draw, Size frameSize = size) {
            std::mt19937 random(count);
            for (int frame = 0; frame < count; ++frame) {
                std::vector<Sample> samples(frameSize.area());
                std::ranges::generate(samples, [&] { return static_cast<Sample>(draw(random)); });
                frames.push_back(std::make_shared<Image>(frameSize, std::move(samples)));
            }
            return *this;
        }

        Footage footage() {
            const auto read = [this](int frame) {
                ++reads;
                return frames.at(frame) ? frames[frame] : throw Error("damaged");
            };
            return {"reel", frames.back()->size(), static_cast<int>(frames.size()), read,
                    [this](int frame, const Error&) { leftOut.insert(frame); }};
        }

        std::vector<float> sortedMedians() const {
            std::vector<std::vector<double>> histories(frames.back()->size().area());
            for (const auto& frame : frames)
                for (std::size_t pixel = 0;
                     const float value : frame ? frame->toFloats() : std::vector<float>())
                    if (auto& history = histories[pixel++]; std::isfinite(value))
                        history.push_back(value);
            std::vector<float> medians;
            for (auto& values : histories) {
                std::ranges::sort(values);
                medians.push_back(
                    static_cast<float>((values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2));
            }
            return medians;
        }
    };

    static std::uint32_t anyCount(std::mt19937& random) { return random(); }
    static float tameFloat(std::mt19937& random) { return 1 + static_cast<float>(random() % 9973) / 77; }
    static float wildFloat(std::mt19937& random) {
        if (random() % 16 == 0)
            return random() % 2 == 0 ? NAN : -INFINITY;
        const float mantissa = static_cast<float>(random() % 2001) - 1000;
        return std::ldexp(mantissa, static_cast<int>(random() % 120) - 60);
    }

private slots:
    void theMedianIsExactInAnyMemory() {
        for (const int count : {11, 12, 300, 301}) {
            std::vector<Reel> reels(5);
            reels[0].add<std::uint8_t>(count, anyCount);
            reels[1].add<std::uint16_t>(count, anyCount);
            reels[2].add<float>(count, wildFloat);
            reels[3].add<std::uint16_t>(count, [](std::mt19937& random) { return random() % 2 * 65535; });
            reels[4]
                .add<std::uint8_t>(count, anyCount)
                .add<std::uint16_t>(4, anyCount)
                .add<float>(2, tameFloat);
            for (Reel& reel : reels)
                for (const std::size_t budget : {100, 2'000, 8'000, 1'000'000})
                    QCOMPARE(medianOf(reel.footage(), {}, budget).toFloats(), reel.sortedMedians());
        }
    }

    void theMedianOfALongFilmTakesFewPasses() {
        Reel reel;
        reel.add<std::uint8_t>(2000, anyCount);
        // Gathering the samples would take 20 passes in this memory.
        QCOMPARE(medianOf(reel.footage(), {}, size.area() * 100).toFloats(), reel.sortedMedians());
        QCOMPARE(reel.reads, 1 + 2 * 2000);
    }

    void largeFramesAreSharedAmongCores() {
        Reel reel;
        reel.add<std::uint16_t>(2, anyCount, {641, 481});
        QCOMPARE(medianOf(reel.footage(), {}).toFloats(), reel.sortedMedians());
        QCOMPARE(SlidingMean().over({0, 2}, reel.footage(), {})->toFloats(), reel.sortedMedians());
    }

    void badPixelsAndBadFramesAreLeftOut() {
        const auto row = [](const std::vector<float>& values) {
            return std::make_shared<Image>(Size{3, 1}, values);
        };
        Reel reel{{nullptr, row({1, NAN, NAN}), row({2, 4, INFINITY}), nullptr, row({9, 6, NAN})}};
        const std::vector<float> mean = SlidingMean().over({0, 5}, reel.footage(), {})->toFloats();
        QVERIFY(mean[0] == 4 && mean[1] == 5 && std::isnan(mean[2]));
        QCOMPARE(std::exchange(reel.leftOut, {}), (std::set{0, 3}));
        const std::vector<float> median = medianOf(reel.footage(), {}).toFloats();
        QVERIFY(median[0] == 2 && median[1] == 5 && std::isnan(median[2]));
        QCOMPARE(reel.leftOut, (std::set{0, 3}));
        VERIFY_CONTAINS(messageOf([&] {
                            SlidingMean().over({3, 4}, reel.footage(), {});
                        }),
                        "none of the frames");
    }

    void aWindowIsCentredAndShiftedAtTheEnds() {
        QCOMPARE(FrameSpan::around(10, 5, 20), (FrameSpan{8, 13}));
        QCOMPARE(FrameSpan::around(10, 4, 20), (FrameSpan{8, 12}));
        QCOMPARE(FrameSpan::around(1, 5, 20), (FrameSpan{0, 5}));
        QCOMPARE(FrameSpan::around(19, 5, 20), (FrameSpan{15, 20}));
        QCOMPARE(FrameSpan::around(3, 50, 20), (FrameSpan{0, 20}));
    }

    void aSlidingMeanHasTheSameBitsHoweverItWasReached() {
        Reel reel;
        reel.add<std::uint16_t>(20, anyCount).add<float>(5, wildFloat).add<float>(25, tameFloat);
        reel.frames[7] = nullptr;
        SlidingMean sliding;
        std::mt19937 random(1);
        for (int visit = 0, frame = 0; visit < 600; ++visit) {
            frame = (frame + 48 + static_cast<int>(random() % 6)) % 50;
            const FrameSpan span = FrameSpan::around(frame, 9, 50);
            QVERIFY(std::ranges::equal(sliding.over(span, reel.footage(), {})->bytes(),
                                       SlidingMean().over(span, reel.footage(), {})->bytes()));
        }
    }

    void aStepCostsTwoFrames() {
        for (Reel reel : {Reel().add<std::uint16_t>(40, anyCount), Reel().add<float>(40, tameFloat)}) {
            SlidingMean sliding;
            for (const int from : {5, 6, 7, 6, 6})
                sliding.over({from, from + 21}, reel.footage(), {});
            QCOMPARE(reel.reads, 21 + 3 * 2);
        }
    }
};

HOLOLOUPE_SUITE(AveragesTest, "averages")

} // namespace hololoupe::test

#include "averages_test.moc"
