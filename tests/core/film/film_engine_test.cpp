#include "tests/core/engine/counting_device.h"
#include "tests/support/backend_suite.h"
#include "tests/support/scenes.h"

namespace hololoupe::test {

class FilmEngineTest : public BackendSuite {
    Q_OBJECT

    static constexpr Size size{64, 64};

private slots:
    void cancelsFlicker() {
        const Field dark = noise(size, 1, 0, 0.1), light = noise(size, 2);
        const Field pattern = Field::of(size, [](int x, int y) {
            return y == 0 ? 1 : x % 2 == 0 ? 0.75 : 1.25;
        });
        const auto seen = [&](const Field& share, double laser) {
            return Field::of(size,
                             [&](int x, int y) { return dark(x, y) + laser * share(x, y) * light(x, y); });
        };
        Field background = seen(Field(size, 1), 1);
        background(0, 0) = NAN;
        background(1, 0) = -1;
        const Recording recording{seen(pattern, 1.3).realImage(), background.realImage(), dark.realImage()};
        Engine engine(device());
        const auto shown = [&](bool cancels) {
            return Field(engine.render(recording, {.cancelsFlicker = cancels}, View::Hologram)->toImage());
        };
        VERIFY_BELOW(std::abs(shown(false)(2, 0) - 1.3), 1e-5);
        VERIFY_BELOW(largestDifference(shown(true), pattern), 1e-5);
        QCOMPARE(engine.findingsOf(recording, {.cancelsFlicker = true}).repairedPixels, 2);
        VERIFY_BELOW(std::abs(shown(false)(2, 0) - 1.3), 1e-5);
    }

    void aCleanForAnotherFrameIsSkipped() {
        const auto frame = noise(size, 3).realImage();
        Engine engine(device());
        const auto shown = [&](int index, const std::vector<Clean>& cleans) {
            const Recipe recipe{.optics = lensless, .pad = Pad::None, .cleans = cleans};
            return Field(engine.render({.frame = frame, .index = index}, recipe, View::Hologram)->toImage());
        };
        for (const CleanKind kind : {CleanKind::Remove, CleanKind::Zero}) {
            const Clean always{{20, 30}, 200e-6, 5, kind};
            Clean once = always;
            once.frame = 4;
            const Field plain = shown(0, {}), cleaned = shown(9, {always});
            QVERIFY(largestDifference(plain, cleaned) > 0.01);
            QCOMPARE(largestDifference(shown(4, {once}), cleaned), 0.0);
            QCOMPARE(largestDifference(shown(5, {once}), plain), 0.0);
        }
    }

    void theIndexAloneCostsNothing() {
        const auto counter = std::make_shared<CountingDevice>(device());
        Engine engine(counter);
        Recording recording{noise(size, 1).realImage(), noise(size, 2).realImage()};
        const Recipe recipe{.optics = lensless, .pad = Pad::None};
        engine.render(recording, recipe, View::Modulus);
        counter->takeCalls();
        recording.index = 1;
        engine.render(recording, recipe, View::Modulus);
        QCOMPARE(counter->takeCalls(), (Calls{.refocuses = 1, .waits = 1}));
    }
};

HOLOLOUPE_SUITE(FilmEngineTest, "film_engine")

} // namespace hololoupe::test

#include "film_engine_test.moc"
