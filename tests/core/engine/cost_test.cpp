#include "core/engine/backends.h"
#include "core/engine/engine.h"
#include "tests/core/engine/counting_device.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace hololoupe::test {

class CostTest : public QObject {
    Q_OBJECT

    struct Bench {
        std::shared_ptr<CountingDevice> device = std::make_shared<CountingDevice>(openDevice(Backend::Cpu));
        Engine engine{device};
        Recording recording{noise({64, 64}, 1).realImage(), noise({64, 64}, 2).realImage()};
        Recipe recipe{.optics = lensless};

        Calls render() {
            engine.render(recording, recipe, View::Modulus);
            return device->takeCalls();
        }
        Calls add(CleanKind kind) {
            recipe.cleans.push_back(
                {{20 + 0.2 * static_cast<double>(recipe.cleans.size()), 30}, 200e-6, 5, kind});
            return render();
        }
    };

private slots:
    void aNewDepthIsOneRefocus() {
        Bench bench;
        bench.add(CleanKind::Remove);
        bench.add(CleanKind::Fill);
        bench.recipe.z = 1e-3;
        QCOMPARE(bench.render(), (Calls{.refocuses = 1, .waits = 1}));
    }

    void aNewFrameKeepsTheBackgroundAndTheMemory() {
        Bench bench;
        bench.render();
        bench.recording.frame = noise({64, 64}, 3).realImage();
        const Calls calls = bench.render();
        QCOMPARE(calls.uploads, 1);
        QCOMPARE(calls.transforms, 1);
        QCOMPARE(calls.allocations, 0);
    }

    void aBatchTakesTheLaunchesOfOneFrame() {
        const auto callsFor = [](std::size_t frames) {
            Bench bench;
            bench.engine.renderBatch(std::vector(frames, bench.recording), bench.recipe, View::Modulus);
            const Calls calls = bench.device->takeCalls();
            return std::tuple(calls.launches, calls.uploads, calls.waits);
        };
        QCOMPARE(callsFor(20), callsFor(1));
    }

    void switchingOffACleanFitsOnlyThoseThatTouchIt() {
        Bench bench;
        bench.recording = {noise({1024, 64}, 1).realImage()};
        for (const double x : {100, 130, 900, 106})
            bench.recipe.cleans.push_back({{x, 30}, 50e-6, 5});
        constexpr int toFit = 16, toSubtract = 1, forThePlane = 1;
        QCOMPARE(bench.render().transforms, 4 * toFit + forThePlane);
        bench.recipe.cleans.front().enabled = false;
        QCOMPARE(bench.render().transforms, 2 * toSubtract + toFit + forThePlane);
        bench.recipe.cleans.front().enabled = true;
        QCOMPARE(bench.render().transforms, 4 * toSubtract + forThePlane);
    }

    void aFrameThatWasShownKeepsItsFits() {
        Bench bench;
        const Recording first = bench.recording;
        bench.add(CleanKind::Remove);
        bench.recording.frame = noise({64, 64}, 3).realImage();
        QVERIFY(bench.render().transforms > 2);
        bench.recording = first;
        QCOMPARE(bench.render().transforms, 2); // One subtracts the wave, and one is for the plane.
    }

    void theHundredthCleanCostsWhatTheFirstDid() {
        for (const CleanKind kind : {CleanKind::Remove, CleanKind::Fill}) {
            Bench bench;
            bench.render();
            Calls first = bench.add(kind);
            first.allocations = kind == CleanKind::Remove ? 2 : 0; // The fitted wave and its levels are kept.
            while (bench.recipe.cleans.size() < 99)
                bench.add(kind);
            QCOMPARE(bench.add(kind), first);

            bench.recipe.cleans.back().centre.y += 1;
            QCOMPARE(bench.render(), first);
        }
    }
};

HOLOLOUPE_SUITE(CostTest, "cost")

} // namespace hololoupe::test

#include "cost_test.moc"
