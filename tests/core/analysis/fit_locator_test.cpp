#include "core/analysis/particles/locator.h"
#include "core/film/recording_loader.h"
#include "tests/core/analysis/specimens.h"
#include "tests/support/backend_suite.h"
#include "tests/support/test_files.h"

#include <QFile>

namespace hololoupe::test {
namespace {

const Recipe swarmRecipe{.optics = microscope, .depthRange = {{0, 40e-6}}};

/// Weak and strong phase objects, strewn evenly.
std::vector<ThinDisk> smallSwarm() {
    std::vector<ThinDisk> disks;
    for (int index = 1; index <= 10; ++index) {
        const auto spread = [&](double step, double low, double high) {
            return std::lerp(low, high, std::fmod(index * step, 1.0));
        };
        disks.push_back({{spread(0.755, 25, 230), spread(0.57, 25, 230)},
                         spread(0.414, 5e-6, 38e-6),
                         spread(0.318, 3, 6),
                         std::polar(1.0, spread(0.618, 0.25, 1))});
    }
    return disks;
}

const Recording& swarmRecording() {
    static const Recording recording = recorded(waveBehind(smallSwarm(), {256, 256}, microscope));
    return recording;
}

/// Within half a pixel in place and in radius.
void verifyEachIsFoundOnce(const std::vector<Detection>& found, const std::vector<ThinDisk>& disks,
                           const Optics& optics, double depthTolerance) {
    QCOMPARE(found.size(), disks.size());
    for (const ThinDisk& disk : disks) {
        const auto distance = [&](const Detection& one) {
            return std::hypot(one.x / optics.pitch() - disk.centre.x, one.y / optics.pitch() - disk.centre.y);
        };
        const Detection nearest = std::ranges::min(found, {}, distance);
        VERIFY_BELOW(distance(nearest), 0.5);
        VERIFY_BELOW(std::abs(nearest.z - disk.z), depthTolerance);
        VERIFY_BELOW(std::abs(nearest.radius / optics.pitch() - disk.radius), 0.5);
        QVERIFY(nearest.strength > 20);
    }
}

} // namespace

class FitLocatorTest : public BackendSuite {
    Q_OBJECT

    std::vector<Detection> locate(const Recording& recording, const Recipe& recipe,
                                  const Progress& progress = {}) const {
        Engine engine(device());
        return createFitLocator(engine)->locate(recording, recipe, progress);
    }

private slots:
    void swarm() {
        verifyEachIsFoundOnce(locate(swarmRecording(), swarmRecipe), smallSwarm(), microscope, 0.5e-6);
    }

    void noiseAndDarknessHoldNothing() {
        QVERIFY(locate(recorded(Field({256, 256}, 1)), swarmRecipe).empty());
        QVERIFY(locate({Field({256, 256}, 0).realImage()}, swarmRecipe).empty());
    }

    void bandAndCrop() {
        SKIP_ON_SOFTWARE_OPENCL();
        Recipe recipe = swarmRecipe;
        recipe.band = {4, 36};
        recipe.crop = {0, 0, 128, 256};
        std::vector<ThinDisk> kept = smallSwarm();
        std::erase_if(kept, [](const ThinDisk& disk) { return disk.centre.x > 128; });
        verifyEachIsFoundOnce(locate(swarmRecording(), recipe), kept, microscope, 0.7e-6);
    }

    void lenslessSpecksInAWideFrame() {
        SKIP_ON_SOFTWARE_OPENCL();
        const std::vector<ThinDisk> specks{
            {{60.3, 50}, 900e-6, 2.5, 0.3}, {{150, 90.6}, 2000e-6, 8, 0}, {{250, 45}, 1400e-6, 4.5, 0.5}};
        const Field wave = waveBehind(specks, {512, 512}, lensless).cropped({0, 0, 301, 143});
        verifyEachIsFoundOnce(locate(recorded(wave), {.optics = lensless, .depthRange = {{0.5e-3, 3e-3}}}),
                              specks, lensless, 30e-6);
    }

    void repeatsItselfAfterACancel() {
        SKIP_ON_SOFTWARE_OPENCL();
        Engine engine(device());
        const std::unique_ptr<Locator> locator = createFitLocator(engine);
        std::stop_source stop;
        const Progress cancelling(stop.get_token(), [&](double done) {
            if (done > 0.2)
                stop.request_stop();
        });
        QCOMPARE(messageOf([&] { locator->locate(swarmRecording(), swarmRecipe, cancelling); }), "cancelled");
        QVERIFY(locator->locate(swarmRecording(), swarmRecipe) == locate(swarmRecording(), swarmRecipe));
    }

    void refusals() {
        Recipe recipe = swarmRecipe;
        recipe.band = {100, 120};
        VERIFY_CONTAINS(messageOf([&] { locate(swarmRecording(), recipe); }), "the band leaves nothing");
        recipe.mode = Mode::Field;
        VERIFY_CONTAINS(messageOf([&] { locate(swarmRecording(), recipe); }), "in-line");
    }

    void realBacteria() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Recipe recipe{.input = realData("bacteria/frames/frame1.png"),
                            .background = Background::from(realData("bacteria/mean.tif")),
                            .optics = microscope,
                            .depthRange = {{0, 99.5e-6}}};
        SKIP_WITHOUT(recipe.input);
        const std::vector<Detection> found = locate(RecordingLoader(recipe.input).load(recipe, 0), recipe);
        QFile table(realData("bacteria/holotracker-frame1.csv"));
        QVERIFY(table.open(QFile::ReadOnly));
        table.readLine();
        int matched = 0;
        while (!table.atEnd()) {
            const QByteArrayList cells = table.readLine().split(',');
            matched += std::ranges::any_of(found, [&](const Detection& one) {
                return std::hypot(one.x * 1e6 - cells[0].toDouble(), one.y * 1e6 - cells[1].toDouble()) <
                           1.5 &&
                       std::abs(one.z * 1e6 - cells[2].toDouble()) < 5;
            });
        }
        QVERIFY2(matched >= 65 && found.size() < 115,
                 qPrintable(QString("%1 in %2").arg(matched).arg(found.size())));
    }
};

HOLOLOUPE_SUITE(FitLocatorTest, "fit_locator")

} // namespace hololoupe::test

#include "fit_locator_test.moc"
