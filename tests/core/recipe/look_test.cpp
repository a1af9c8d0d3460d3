#include "core/recipe/look.h"
#include "tests/support/suite.h"

#include <numbers>

namespace hololoupe::test {

class LookTest : public QObject {
    Q_OBJECT

    static constexpr float halfTurn = std::numbers::pi_v<float>;

    static std::vector<float> spread(float low, float high) {
        std::vector<float> samples(10001);
        for (std::size_t index = 0; index < samples.size(); ++index)
            samples[index] = low + (high - low) * static_cast<float>(index) / 10000;
        return samples;
    }

    /// By the definition of sRGB.
    static double luminance(std::uint32_t colour) {
        const auto linear = [&](int shift) {
            const double value = (colour >> shift & 0xff) / 255.0;
            return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0);
    }

private slots:
    void ignoresOutliers() {
        std::vector<float> samples = spread(1, 2);
        samples.back() = 1e9f;
        const Look look = resolveLook({}, View::Modulus, samples);
        QCOMPARE(look.map, ColourMap::Grey);
        VERIFY_BELOW(std::abs(look.limits.low - 1) + std::abs(look.limits.high - 2), 0.01);
    }

    void showsAnEvenPictureMidGrey() {
        QCOMPARE(resolveLook({}, View::Modulus, spread(1, 1.000001f)).indexOf(1.01f), 130);
        QCOMPARE(resolveLook({}, View::Phase, spread(-1e-7f, 1e-7f)).indexOf(0.01f), 130);
        QCOMPARE(resolveLook({}, View::Raw, spread(0, 0)).indexOf(0), 128);
        QCOMPARE(resolveLook({}, View::Spectrum, spread(0, 0)).limits, Limits{});
    }

    void usesTheCyclicMapOnlyOverTheWholeCircle() {
        const Look circle{ColourMap::Cyclic, {-halfTurn, halfTurn}};
        QCOMPARE(resolveLook({}, View::Phase, spread(-3, 3)), circle);
        QCOMPARE(resolveLook({ColourMap::Cyclic}, View::Phase, spread(-0.2f, 0.2f)), circle);
        QCOMPARE(resolveLook({}, View::Phase, spread(-0.2f, 0.2f)).map, ColourMap::Grey);
    }

    void keepsWhatTheUserChose() {
        const Look look = resolveLook({ColourMap::Ember, Limits{2, 4}}, View::Modulus, spread(0, 1));
        QCOMPARE(look, (Look{ColourMap::Ember, {2, 4}}));
        QCOMPARE(look.indexOf(-INFINITY), 0);
        QCOMPARE(look.indexOf(NAN), 0);
        QCOMPARE(look.indexOf(3), 128);
        QCOMPARE(look.indexOf(4), 255);
    }

    // Entries are compared three apart, since rounding to 8 bits is as large as the step between neighbours.
    void brightensSteadily() {
        for (const ColourMap map : {ColourMap::Grey, ColourMap::Ocean, ColourMap::Ember})
            for (int index = 3; index < 256; ++index)
                VERIFY_BELOW(luminance(paletteOf(map)[index - 3]), luminance(paletteOf(map)[index]));
        for (const ColourMap map : {ColourMap::Balance, ColourMap::Cyclic}) {
            for (int index = 3; index < 128; ++index) {
                VERIFY_BELOW(luminance(paletteOf(map)[index - 3]), luminance(paletteOf(map)[index]));
                VERIFY_BELOW(luminance(paletteOf(map)[258 - index]), luminance(paletteOf(map)[255 - index]));
            }
        }
    }

    void joinsTheEndsOfTheCyclicMap() {
        QCOMPARE(paletteOf(ColourMap::Cyclic).front(), paletteOf(ColourMap::Cyclic).back());
    }
};

HOLOLOUPE_SUITE(LookTest, "look")

} // namespace hololoupe::test

#include "look_test.moc"
