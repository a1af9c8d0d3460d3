#include "core/analysis/objects/measure_object.h"
#include "core/analysis/particles/locator.h"
#include "core/engine/resampler.h"
#include "core/engine/simulation.h"
#include "tests/core/analysis/specimens.h"
#include "tests/support/backend_suite.h"

#include <numbers>
#include <numeric>
#include <random>

namespace hololoupe::test {

class ObjectsTest : public BackendSuite {
    Q_OBJECT

    static constexpr Size frame{384, 384};
    static inline const Recipe inPond{.optics = lensless, .depthRange = DepthRange{0.5e-3, 5e-3}};
    /// A speck, an egg, a fibre, and a large disk that lies on its own twin.
    static inline const std::vector<ThinObject> pond = {{{80, 70}, 1.5e-3, 4, 0.2f},
                                                        {{270, 90}, 3.2e-3, 14, {0.4f, 0.1f}, 16, 0.5},
                                                        {{110, 270}, 2.4e-3, 3, 0.3f, 45, -1},
                                                        {{270, 260}, 1.9e-3, 30, 0.5f}};

    Recording recordingOf(const std::vector<ThinObject>& objects, const Optics& optics = lensless) const {
        Engine engine(device());
        return {std::make_shared<Image>(recordWithCamera(
            frame, simulateIntensity(engine, frame, optics, Pad::Auto, objects), 110, 1, 1))};
    }

    static MeasuredObject nearest(const FoundObjects& found, Point place, const Recipe& recipe) {
        return measureObject(std::ranges::min(found.objects, {},
                                              [&](const OutlinedObject& each) {
                                                  return Line{centreOf(each.outline), place}.length();
                                              }),
                             recipe, frame);
    }

    static double rmsBetween(const std::vector<float>& a, const std::vector<float>& b) {
        double sum = 0;
        for (std::size_t index = 0; index < a.size(); ++index)
            sum += std::pow(a[index] - b[index], 2);
        return std::sqrt(sum / static_cast<double>(a.size()));
    }

private slots:
    void halvingAndDoublingKeepASmoothWave() {
        constexpr Size size{61, 48};
        std::vector<float> wave;
        forEachPixel(Region::whole(size), [&](int x, int y) {
            wave.push_back(std::sin(0.35f * static_cast<float>(x) - 0.2f * static_cast<float>(y)));
        });
        Buffer<float> fine, coarse, back;
        fine.upload(*device(), wave.data(), wave.size());
        Resampler resampler(*device());
        resampler.halve(*fine, Resampler::Fine::whole(size, 1), *coarse.reserve(*device(), size.area()));
        resampler.enlarge(*coarse, Resampler::Fine::whole(size, 1), *back.reserve(*device(), size.area()),
                          Resampler::Target::Replace);
        const std::vector<float> half = coarse.download(*device(), halved(size).area()),
                                 whole = back.download(*device(), size.area());
        forEachPixel(Region::whole(size).grown(-14), [&](int x, int y) {
            VERIFY_BELOW(std::abs(whole[y * size.width + x] - wave[y * size.width + x]), 0.02);
            VERIFY_BELOW(
                std::abs(half[y / 2 * halved(size).width + x / 2] - wave[y / 2 * 2 * size.width + x / 2 * 2]),
                0.01);
        });
    }

    void findsAndMeasuresEachOrganismOnce() {
        SKIP_ON_SOFTWARE_OPENCL();
        Engine engine(device());
        const Recording recording = recordingOf(pond);
        const auto found = engine.objectsIn(recording, inPond);
        QCOMPARE(found->objects.size(), pond.size());
        QVERIFY(found->areAllThereIs);
        for (const ThinObject& truth : pond) {
            const MeasuredObject object = nearest(*found, truth.centre, inPond);
            const double pitch = lensless.pitch(),
                         area = truth.radius * (std::numbers::pi * truth.radius + 4 * truth.halfLength);
            VERIFY_BELOW(std::hypot(object.x / pitch - truth.centre.x, object.y / pitch - truth.centre.y),
                         0.5);
            VERIFY_BELOW(std::abs(object.z / truth.z - 1), 0.01);
            VERIFY_BELOW(std::abs(object.area / pitch / pitch / area - 1), 0.1);
            VERIFY_BELOW(std::abs(object.length / pitch - 2 * (truth.radius + truth.halfLength)), 1.5);
            VERIFY_BELOW(std::abs(object.width / pitch - 2 * truth.radius), 1.5);
            VERIFY_BELOW(std::abs(object.transmission - std::norm(truth.transmission)), 0.08);
            VERIFY_BELOW(truth.halfLength > 0 ? std::abs(object.orientation + truth.angle) : 0, 0.1);
            QVERIFY(!object.touchesEdge);
        }
        QCOMPARE(createFitLocator(engine)->locate(recording, inPond).size(), pond.size());
    }

    /// The manual gives this limit: the twin of such an object is not wholly driven out.
    void aDarkObjectThatShiftsThePhaseFarIsMeasuredLessWell() {
        SKIP_ON_SOFTWARE_OPENCL();
        const ThinObject egg{{200, 190}, 3.2e-3, 14, {0.3f, 0.3f}, 16, 0.5};
        const auto found = Engine(device()).objectsIn(recordingOf({egg}), inPond);
        QCOMPARE(found->objects.size(), std::size_t{1});
        const MeasuredObject object = nearest(*found, egg.centre, inPond);
        VERIFY_BELOW(std::abs(object.length / lensless.pitch() - 60), 1.5);
        VERIFY_BELOW(std::abs(object.width / lensless.pitch() / 28 - 1), 0.3);
    }

    void allInFocusShowsEachAtItsDepthOnAQuietBackground() {
        SKIP_ON_SOFTWARE_OPENCL();
        Engine engine(device());
        const Recording recording = recordingOf(pond);
        const auto sharp = engine.render(recording, inPond, View::AllInFocus),
                   depths = engine.render(recording, inPond, View::DepthMap);
        for (const ThinObject& truth : pond) {
            const auto x = static_cast<int>(truth.centre.x), y = static_cast<int>(truth.centre.y);
            const Region middle = Region{x, y, 1, 1}.grown(static_cast<int>(0.6 * truth.radius));
            double mean = 0;
            forEachPixel(middle, [&](int column, int row) {
                mean += sharp->valueAt(column, row) / static_cast<double>(middle.size().area());
            });
            VERIFY_BELOW(std::abs(mean - std::abs(truth.transmission)), 0.15);
            VERIFY_BELOW(std::abs(depths->valueAt(x, y) / (truth.z * 1e6) - 1), 0.01);
        }
        QCOMPARE(sharp->valueAt(215, 260), 1.0f);
        QVERIFY(std::isnan(depths->valueAt(215, 260)));
    }

    void anOutlineTakesTheWholeObjectAndCanShowItAlone() {
        SKIP_ON_SOFTWARE_OPENCL();
        Engine engine(device());
        const Recording recording = recordingOf(pond), without = recordingOf({pond.begin(), pond.end() - 1});
        Recipe recipe = inPond;
        recipe.z = pond.back().z;
        const auto hologramOf = [&](const Recording& shown) {
            const auto picture = engine.render(shown, recipe, View::Hologram);
            std::vector<float> values(picture->hostValues().begin(), picture->hostValues().end());
            const float mean =
                std::accumulate(values.begin(), values.end(), 0.0f) / static_cast<float>(values.size());
            std::ranges::transform(values, values.begin(), [=](float value) { return value / mean; });
            return values;
        };
        const std::vector<float> before = hologramOf(recording), wanted = hologramOf(without);
        recipe.cleans = {{.centre = {280, 250}, .z = 2e-3, .radius = 1, .findsOutline = true}};
        VERIFY_BELOW(rmsBetween(hologramOf(recording), wanted), 0.18 * rmsBetween(before, wanted));
        QVERIFY(engine.findingsOf(recording, recipe).idleCleans.empty());

        recipe.cleans.front().isAlone = true;
        const auto alone = engine.render(recording, recipe, View::Modulus);
        double sum = 0;
        forEachPixel({250, 240, 40, 40}, [&](int x, int y) { sum += alone->valueAt(x, y); });
        VERIFY_BELOW(std::abs(sum / (40 * 40) - 0.5), 0.15);
        for (const auto& [x, y] : {std::pair{270, 90}, {110, 270}, {325, 260}})
            VERIFY_BELOW(std::abs(alone->valueAt(x, y) - 1), 0.03);
    }

    void aCleanOfNothingSaysSo() {
        SKIP_ON_SOFTWARE_OPENCL();
        Recipe recipe = inPond;
        recipe.cleans = {{pond[0].centre, pond[0].z, 9},
                         {{300, 300}, 2e-3, 12},
                         {.centre = {200, 320}, .z = 2e-3, .radius = 1, .findsOutline = true}};
        QCOMPARE(Engine(device()).findingsOf(recordingOf({pond[0]}), recipe).idleCleans,
                 (std::vector<Point>{{300, 300}, {200, 320}}));
    }

    void aClickTakesAFaintSpeckBesideAStrongOneOrDustOnTheSensor() {
        SKIP_ON_SOFTWARE_OPENCL();
        const std::vector<ThinObject> specks = {{{180, 200}, 40e-6, 3, std::polar(1.0f, 0.25f)},
                                                {{212, 186}, 25e-6, 6, std::polar(1.0f, 1.2f)},
                                                {{70, 80}, 0, 2, 0.5f}};
        const Recording recording = recordingOf(specks, microscope);
        Engine engine(device());
        for (const ThinObject& speck : specks) {
            const FoundObject found = findObject(engine, recording, {.optics = microscope},
                                                 {speck.centre.x + 2, speck.centre.y - 2})
                                          .value_or(FoundObject{});
            VERIFY_BELOW(centreError(found, speck.centre), 1.5);
            VERIFY_BELOW(std::abs(found.focus.z - speck.z), 1.5e-6);
            VERIFY_BELOW(found.radius, 20);
        }
    }

    void theLocatorFindsNearlyAllOfACrowd() {
        SKIP_ON_SOFTWARE_OPENCL();
        std::mt19937 random(3);
        const auto between = [&](double low, double high) {
            return low + (high - low) * static_cast<double>(random()) / std::mt19937::max();
        };
        std::vector<ThinObject> crowd(70); // As dense as 500 in a megapixel.
        for (ThinObject& each : crowd)
            each = {{between(15, 369), between(15, 369)},
                    1e-6 * std::round(between(4, 30)),
                    between(3, 6),
                    std::polar(1.0f, static_cast<float>(between(0.25, 1)))};
        Engine engine(device());
        const std::vector<Detection> found = createFitLocator(engine)->locate(
            recordingOf(crowd, microscope), {.optics = microscope, .depthRange = DepthRange{0, 35e-6}});
        const auto hits = std::ranges::count_if(crowd, [&](const ThinObject& truth) {
            return std::ranges::any_of(found, [&](const Detection& each) {
                return Line{truth.centre, {each.x / microscope.pitch(), each.y / microscope.pitch()}}
                               .length() < 6 &&
                       std::abs(each.z - truth.z) < 3e-6;
            });
        });
        QVERIFY2(hits >= 66 && found.size() <= 73,
                 qPrintable(QString("%1 of %2").arg(hits).arg(found.size())));
    }

    void cellsThatTouchAreWeighedApart() {
        constexpr double radius = 36, height = 7;
        const std::array<Point, 3> centres = {{{120, 120}, {188, 120}, {280, 290}}};
        const Field cells = Field::of(frame, [&](int x, int y) {
            double phase = 0.002 * x;
            for (const Point centre : centres)
                phase +=
                    height * std::max(1 - std::pow(std::hypot(x - centre.x, y - centre.y) / radius, 2), 0.0);
            return std::polar(1.0, phase);
        });
        const Recipe recipe{.optics = microscope, .mode = Mode::Field};
        const auto found = Engine(device()).objectsIn({cells.complexImage()}, recipe, Searched::PlaneAlone);
        QCOMPARE(found->objects.size(), centres.size());
        const double volume =
            height * radius * radius / 4 * std::pow(microscope.pitch(), 2) * microscope.wavelength;
        Recipe cleaned = recipe;
        for (const OutlinedObject& cell : found->objects)
            cleaned.cleans.push_back(cleanOf({.outline = cell.outline}, recipe));
        const FoundObjects layers{Engine(device()).layersIn({cells.complexImage()}, cleaned)};
        for (const Point centre : centres)
            for (const FoundObjects* objects : {found.get(), &layers})
                VERIFY_BELOW(std::abs(nearest(*objects, centre, recipe).opticalVolume / volume - 1), 0.02);
    }

    void aMeasuredWaveGivesParticlesTheirOwnDepths() {
        SKIP_ON_SOFTWARE_OPENCL();
        const std::vector<ThinDisk> disks = {{{100, 120}, 1e-3, 7, 0.1}, {{260, 250}, -2.5e-3, 5, 0.3}};
        const Recipe recipe{.optics = lensless, .mode = Mode::Field, .depthRange = DepthRange{-4e-3, 4e-3}};
        const auto found =
            Engine(device()).objectsIn({waveBehind(disks, frame, lensless).complexImage()}, recipe);
        QCOMPARE(found->objects.size(), disks.size());
        for (const ThinDisk& disk : disks)
            VERIFY_BELOW(std::abs(nearest(*found, disk.centre, recipe).z / disk.z - 1), 0.02);
    }

    void emptyFramesHoldNothingAndADarkFieldIsRefused() {
        SKIP_ON_SOFTWARE_OPENCL();
        Engine engine(device());
        for (const Recording& empty :
             {recordingOf({}), Recording{noise(frame, 2).realImage()}, Recording{Field(frame, 1).realImage()},
              Recording{noise({30, 25}, 2).realImage()}, Recording{noise({3, 2}, 2).realImage()}})
            QVERIFY(engine.objectsIn(empty, inPond)->objects.empty());
        VERIFY_CONTAINS(messageOf([&] {
                            engine.objectsIn({noise(frame, 2, -1, 1).complexImage()},
                                             {.optics = lensless, .mode = Mode::Field});
                        }),
                        "even light");
    }
};

HOLOLOUPE_SUITE(ObjectsTest, "objects")

} // namespace hololoupe::test

#include "objects_test.moc"
