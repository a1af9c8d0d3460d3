#include "tests/support/backend_suite.h"
#include "tests/support/scenes.h"

namespace hololoupe::test {

class NormaliseTest : public BackendSuite {
    Q_OBJECT

    static constexpr Size size{67, 35};

    static Field counts(unsigned seed, double low, double high) {
        return noise(size, seed, low, high).map([](Value value) { return std::floor(value.real()); });
    }
    static Field overItsMean(const Field& light) {
        Value sum;
        for (const Value value : light.values)
            sum += value;
        return light.map([&](Value value) { return value / sum * static_cast<double>(size.area()); });
    }

private slots:
    void dividesEverySampleTypeByItsMean() {
        const Field narrow = counts(1, 0, 256), wide = counts(2, 0, 65536), wave = noise(size, 3);
        const auto error = [&](const std::shared_ptr<const Image>& frame, const Field& light) {
            return largestDifference(render({frame}, {}, View::Hologram), overItsMean(light));
        };
        VERIFY_BELOW(error(narrow.realImage<std::uint8_t>(), narrow), 1e-6);
        VERIFY_BELOW(error(wide.realImage<std::uint16_t>(), wide), 1e-6);
        VERIFY_BELOW(error(wide.realImage(), wide), 1e-6);
        VERIFY_BELOW(error(wave.complexImage(), wave.intensity()), 1e-6);
    }

    void usesBackgroundAndDark() {
        const Field frame = counts(1, 20, 256), background = counts(2, 150, 300), dark = counts(3, 0, 30);
        const auto light = frame.realImage<std::uint8_t>(), level = background.realImage<std::uint16_t>();
        const auto ratio = [&](const Field& offset) {
            return Field::of(size, [&](int x, int y) {
                return (frame(x, y) - offset(x, y)) / (background(x, y) - offset(x, y));
            });
        };
        VERIFY_BELOW(largestDifference(render({light, level}, {}, View::Hologram), ratio(Field(size))), 1e-6);
        VERIFY_BELOW(
            largestDifference(render({light, level, dark.realImage()}, {}, View::Hologram), ratio(dark)),
            1e-6);
        const Field lit = Field::of(size, [&](int x, int y) { return frame(x, y) - dark(x, y); });
        VERIFY_BELOW(largestDifference(render({light, nullptr, dark.realImage()}, {}, View::Hologram),
                                       overItsMean(lit)),
                     1e-6);
    }

    void subtractsOrSoftensAsHoloTrackerDoes() {
        const Field frame = counts(1, 20, 256), background = counts(2, 150, 300),
                    shape = overItsMean(background);
        const auto error = [&](BackgroundMethod method, auto expected) {
            return largestDifference(render({frame.realImage(), background.realImage()},
                                            {.backgroundMethod = method}, View::Hologram),
                                     Field::of(size, expected));
        };
        const Value mean = background(0, 0) / shape(0, 0);
        VERIFY_BELOW(error(BackgroundMethod::Subtract,
                           [&](int x, int y) { return 1.0 + (frame(x, y) - background(x, y)) / mean; }),
                     1e-5);
        VERIFY_BELOW(error(BackgroundMethod::Soften,
                           [&](int x, int y) { return std::pow(frame(x, y) / background(x, y), 0.8); }),
                     1e-5);
    }

    void fadesWhereTheBackgroundIsBlack() {
        const Field grain = noise(size, 4, 0.05, 2), other = noise(size, 5, 0.05, 2);
        const auto lit = [](const Field& black, double level) {
            return Field::of(size, [&](int x, int y) { return x < 20 ? black(x, y) : Value(level); })
                .realImage();
        };
        const Field expected = Field::of(size, [](int x, int) { return x < 20 ? 1 : 0.8; });
        VERIFY_BELOW(
            largestDifference(render({lit(grain, 160), lit(other, 200)}, {}, View::Hologram), expected),
            0.025); // What is left is the square of 2 counts over a tenth of the mean.
    }

    void addsThePedestalToFrameAndBackground() {
        const Field found = render({Field(size, -20).realImage(), Field(size, 0).realImage()},
                                   {.pedestal = 100}, View::Hologram);
        VERIFY_BELOW(largestDifference(found, Field(size, 0.8)), 1e-6);
    }

    void interpolatesAMosaicFromItsLitSites() {
        const Field light =
            Field::of(size, [](int x, int y) { return 1 + 0.3 * std::sin(0.3 * x + 0.2 * y); });
        for (const Mosaic mosaic : {Mosaic::Rggb, Mosaic::Bggr, Mosaic::Grbg, Mosaic::Gbrg}) {
            for (const auto& [channel, filter] :
                 {std::pair(Channel::Red, 'R'), {Channel::Green, 'G'}, {Channel::Blue, 'B'}}) {
                const auto through = [&, lit = filter](const Field& field) {
                    return Field::of(size,
                                     [&](int x, int y) {
                                         return nameOf(mosaic)[y % 2 * 2 + x % 2] == lit ? field(x, y) : 0;
                                     })
                        .realImage();
                };
                const Field found = render({through(light), through(Field(size, 1))},
                                           {.channel = channel, .mosaic = mosaic}, View::Hologram);
                const Region inner = Region::whole(size).grown(-3);
                VERIFY_BELOW(largestDifference(found.cropped(inner), light.cropped(inner)), 2e-3);
                VERIFY_BELOW(largestDifference(found, light), 0.2);
            }
        }
    }

    void repairsAndCountsBadPixels() {
        Field frame(size, 50), background(size, 100), expected(size, 0.5);
        frame(0, 0) = NAN;
        frame(1, 0) = INFINITY;
        background(2, 0) = 0;
        background(3, 0) = -4;
        background(4, 0) = NAN;
        background(5, 0) = INFINITY;
        std::fill_n(expected.values.begin(), 6, 1);
        Engine engine(device());
        int repaired = 0;
        const auto shown = [&](const Recording& recording) {
            repaired = engine.findingsOf(recording, {}).repairedPixels;
            return Field(engine.render(recording, {}, View::Hologram)->toImage());
        };
        VERIFY_BELOW(largestDifference(shown({frame.realImage(), background.realImage()}), expected), 1e-6);
        QCOMPARE(repaired, 6);
        VERIFY_BELOW(largestDifference(shown({frame.realImage()}), Field(size, 1)), 1e-6);
        QCOMPARE(repaired, 2);
        QCOMPARE(largestDifference(shown({Field(size).realImage()}), Field(size, 1)), 0.0);
        QCOMPARE(repaired, size.width * size.height);
    }

    void blanksBadPixelsOfAField() {
        Field wave(size, {3, 4}), expected(size, 25);
        wave(66, 34) = {1, NAN};
        expected(66, 34) = 0;
        Engine engine(device());
        const Field shown(
            engine.render({wave.complexImage()}, {.mode = Mode::Field}, View::Hologram)->toImage());
        QCOMPARE(largestDifference(shown, expected), 0.0);
        QCOMPARE(engine.findingsOf({wave.complexImage()}, {.mode = Mode::Field}).repairedPixels, 1);
    }

    void refusesABackgroundOfAnotherSize() {
        const Recording recording{Field(size, 1).realImage(), Field({35, 67}, 1).realImage()};
        VERIFY_CONTAINS(messageOf([&] { render(recording, {}, View::Hologram); }), "background is 35 x 67");
    }
};

HOLOLOUPE_SUITE(NormaliseTest, "normalise")

} // namespace hololoupe::test

#include "normalise_test.moc"
