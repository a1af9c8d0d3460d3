#include "core/analysis/propagator_choice.h"
#include "tests/core/analysis/focus_scenes.h"
#include "tests/support/backend_suite.h"
#include "tests/support/phase_scenes.h"

namespace hololoupe::test {
namespace {

constexpr double speckDepth = 1.5e-3;
const Recipe lenslessRecipe{.optics = lensless};

const Recording& darkSpeck() {
    static const Recording recording = recorded(waveOf({{specimenCentre, speckDepth, 4, 0.1}}));
    return recording;
}

} // namespace

class FocusTest : public BackendSuite {
    Q_OBJECT

    Focus focusOf(const Recording& recording, const Recipe& recipe,
                  Region region = Region::whole(specimenSize), FocusMetric metric = FocusMetric::Auto,
                  const Progress& progress = {}) const {
        Engine engine(device());
        return findFocus(engine, recording, recipe, region, metric, progress);
    }

    Focus frameFocusOf(const Recording& recording, const Recipe& recipe) const {
        return focusOf(recording, recipe, Region::whole(focusFrame));
    }

private slots:
    void findsAnAbsorbingObjectAtTheTopOfItsCurve() {
        const Focus focus = focusOf(darkSpeck(), lenslessRecipe);
        VERIFY_BELOW(depthError(focus, speckDepth), 0.02);
        QVERIFY(!focus.atEdge && focus.warnings.empty() && focus.confidence > 0.9);
        QVERIFY(std::ranges::is_sorted(focus.curve, {}, &FocusScore::z));
        QCOMPARE(focus.curve.front().z, 0.0);
        QCOMPARE(std::ranges::max(focus.curve, {}, &FocusScore::score).z, focus.z);
    }

    void findsATransparentObject() {
        const Field wave = waveOf({{specimenCentre, 20e-6, 5, std::polar(1.0, 0.5)}}, microscope);
        VERIFY_BELOW(depthError(focusOf(recorded(wave), {.optics = microscope}), 20e-6), 0.03);
    }

    void findsABeadRatherThanItsCaustic() {
        SKIP_ON_SOFTWARE_OPENCL();
        VERIFY_BELOW(depthError(focusOf(recorded(beadWave(2e-3)), lenslessRecipe), 2e-3), 0.05);
    }

    /// A small one, since a disk's scattered wave peaks off its plane, the more so the wider it is.
    void everyMetricFindsASpeck() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Recording speck = recorded(waveOf({{specimenCentre, speckDepth, 1.5, 0}}));
        const Recipe recipe{.optics = lensless, .depthRange = {{0.5e-3, 3e-3}}};
        for (const char* name : namesOf<FocusMetric>) {
            const Focus focus =
                focusOf(speck, recipe, Region::whole(specimenSize), fromName<FocusMetric>(name));
            QVERIFY2(depthError(focus, speckDepth) < 0.05, name);
        }
    }

    void ignoresTheRecipesDepth() {
        SKIP_ON_SOFTWARE_OPENCL();
        QCOMPARE(focusOf(darkSpeck(), {.optics = lensless, .z = 7e-3}).z,
                 focusOf(darkSpeck(), lenslessRecipe).z);
    }

    void saysWhenTheRangeMisses() {
        SKIP_ON_SOFTWARE_OPENCL();
        for (const DepthRange range : {DepthRange{0.4e-3, 1.3e-3}, DepthRange{1.8e-3, 5e-3}}) {
            const Focus focus = focusOf(darkSpeck(), {.optics = lensless, .depthRange = range});
            QVERIFY(focus.atEdge && hasWarning(focus.warnings, "focus-at-edge"));
            QCOMPARE(focus.range, range);
        }
    }

    void findsFarPrintThatFillsTheFrame() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Field wave = waveFromObject(printedSquares(16, 5, 0.1), lensless, 9e-3);
        VERIFY_BELOW(depthError(frameFocusOf(filmedInEightBits(wave), lenslessRecipe), 9e-3), 0.02);
        VERIFY_BELOW(
            depthError(frameFocusOf(noisyField(wave), {.optics = lensless, .mode = Mode::Field}), 9e-3),
            0.02);
    }

    void findsADenseSpecimen() {
        SKIP_ON_SOFTWARE_OPENCL();
        constexpr Optics phone{532e-9, 1.12e-6};
        const Focus focus = frameFocusOf(filmedInEightBits(waveFromObject(stainedTissue(2), phone, 400e-6)),
                                         {.optics = phone});
        VERIFY_BELOW(depthError(focus, 400e-6), 0.03);
        QVERIFY(focus.warnings.empty());
    }

    void findsAClearPeriodicObject() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Field wave = waveFromObject(clearStar(30, 0.7), lensless, 2.2e-3);
        VERIFY_BELOW(depthError(frameFocusOf(filmedInEightBits(wave), lenslessRecipe), 2.2e-3), 0.02);
        VERIFY_BELOW(
            depthError(frameFocusOf(noisyField(wave), {.optics = lensless, .mode = Mode::Field}), 2.2e-3),
            0.02);
    }

    void widensARangeThatWasNotGiven() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Recording deep = filmedInEightBits(waveFromObject(darkDisk(10), microscope, 200e-6));
        const Focus focus = frameFocusOf(deep, {.optics = microscope});
        VERIFY_BELOW(depthError(focus, 200e-6), 0.05);
        QVERIFY(focus.warnings.empty() && focus.range.to > focus.z);
        QVERIFY(focus.curve.back().z <= focus.range.to);
    }

    void findsANearObjectOrSaysThatItIsTooNear() {
        SKIP_ON_SOFTWARE_OPENCL();
        const auto focusAt = [&](double z) {
            return frameFocusOf(filmedInEightBits(waveFromObject(darkDisk(6), lensless, z)), lenslessRecipe);
        };
        const Focus near = focusAt(100e-6), touching = focusAt(10e-6);
        VERIFY_BELOW(depthError(near, 100e-6), 0.15);
        QVERIFY(near.warnings.empty());
        VERIFY_BELOW(touching.z, 40e-6);
        QVERIFY(hasWarning(touching.warnings, "focus-too-near") && touching.warnings.size() == 1);
    }

    void isNotDrawnToHotPixels() {
        SKIP_ON_SOFTWARE_OPENCL();
        Field wave = waveOf({{specimenCentre, speckDepth, 4, 0.1}});
        wave(30, 41) = wave(150, 17) = 2;
        VERIFY_BELOW(depthError(focusOf(recorded(wave), lenslessRecipe), speckDepth), 0.02);
    }

    void saysWhenNothingIsInFocus() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Field light(focusFrame, 1);
        const Recipe field{.optics = lensless, .mode = Mode::Field, .leftOpen = LeftOpen::all()};
        for (const Focus& focus :
             {frameFocusOf(filmedInEightBits(light), lenslessRecipe), frameFocusOf(noisyField(light), field),
              frameFocusOf({noise(focusFrame, 7, -1, 1).complexImage()}, field)}) {
            QVERIFY(hasWarning(focus.warnings, "no-clear-focus"));
            VERIFY_BELOW(focus.confidence, 0.5);
        }
    }

    void findsARoughObjectWellInsideItsRange() {
        SKIP_ON_SOFTWARE_OPENCL();
        const double z = 6 * criticalDepth(lensless, focusFrame);
        const Focus focus =
            frameFocusOf(noisyField(roughObjectWave(6, 4)), {.optics = lensless,
                                                             .mode = Mode::Field,
                                                             .propagator = Propagator::Fresnel,
                                                             .depthRange = {{0.3 * z, 4 * z}}});
        VERIFY_BELOW(depthError(focus, z), 0.05);
        QVERIFY(focus.warnings.empty());
    }

    void findsARoughObjectNearTheEndOfItsRange() {
        SKIP_ON_SOFTWARE_OPENCL();
        const double z = 12 * criticalDepth(lensless, focusFrame);
        Recipe recipe{.optics = lensless,
                      .mode = Mode::Field,
                      .depthRange = {{0.25 * z, 1.2 * z}},
                      .leftOpen = {.propagator = true}};
        const Recording rough = noisyField(roughObjectWave(12, 6));
        VERIFY_BELOW(depthError(frameFocusOf(rough, recipe), z), 0.05);
        recipe.depthRange->to = 0.7 * z;
        QVERIFY(frameFocusOf(rough, recipe).atEdge);
    }

    void choosesThePropagatorThatIsLeftOpen() {
        SKIP_ON_SOFTWARE_OPENCL();
        const double z = 8 * criticalDepth(lensless, focusFrame);
        const Recording large = noisyField(roughObjectWave(8, 5)),
                        small = noisyField(waveFromObject(darkDisk(12), lensless, z));
        Recipe recipe{.optics = lensless, .mode = Mode::Field, .z = z, .leftOpen = {.propagator = true}};
        Engine engine(device());
        for (const auto& [recording, propagator] :
             {std::pair(large, Propagator::Fresnel), std::pair(small, Propagator::Angular)}) {
            const Focus focus = frameFocusOf(recording, recipe);
            VERIFY_BELOW(depthError(focus, z), 0.05);
            QVERIFY(focus.propagator == propagator);
            QVERIFY(suitablePropagator(engine, recording, recipe) == propagator);
        }
        const Field spot =
            Field::of(focusFrame, [](int x, int y) { return std::hypot(x - 99, y - 140) < 3; });
        for (const Field& noObject : {spot, noise(focusFrame, 3, -1, 1)})
            QVERIFY(suitablePropagator(engine, {noObject.complexImage()}, recipe) == Propagator::Angular);
        recipe.z = z / 10;
        QVERIFY(suitablePropagator(engine, large, recipe) == Propagator::Angular);
        recipe.leftOpen = {};
        QVERIFY(frameFocusOf(large, recipe).propagator == Propagator::Angular);
    }

    void flipsAnOpenSignToReachAOneSidedRange() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Recording behind{
            offAxisFringes(waveFromObject(darkDisk(6), lensless, -3e-3), {0.25, 0.22}).realImage()};
        Recipe recipe{.optics = lensless,
                      .mode = Mode::OffAxis,
                      .depthRange = {{1e-3, 8e-3}},
                      .leftOpen = {.sign = true}};
        for (const bool inverted : {false, true}) {
            recipe.invertsPhase = inverted;
            const Focus focus = frameFocusOf(behind, recipe);
            VERIFY_BELOW(depthError(focus, 3e-3), 0.02);
            QVERIFY(focus.invertsPhase && focus.warnings.empty());
        }
        recipe.invertsPhase = false;
        recipe.leftOpen = {};
        QVERIFY(!frameFocusOf(behind, recipe).invertsPhase);

        const Focus unbounded =
            frameFocusOf(behind, {.optics = lensless, .mode = Mode::OffAxis, .leftOpen = {.sign = true}});
        VERIFY_BELOW(depthError(unbounded, 3e-3), 0.02);
        QVERIFY(unbounded.invertsPhase);
    }

    void givesTwoObjectsTheirOwnDepths() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Recording two = recorded(waveOf({{{56, 56}, 1e-3, 5, 0}, {{136, 136}, 2.2e-3, 4, 0.3}}));
        VERIFY_BELOW(depthError(focusOf(two, lenslessRecipe, {14, 14, 70, 70}), 1e-3), 0.03);
        VERIFY_BELOW(depthError(focusOf(two, lenslessRecipe, {108, 108, 70, 70}), 2.2e-3), 0.03);
    }

    void prefersTheObjectToItsTwin() {
        SKIP_ON_SOFTWARE_OPENCL();
        VERIFY_BELOW(
            depthError(focusOf(darkSpeck(), {.optics = lensless, .depthRange = {{-4e-3, 3e-3}}}), speckDepth),
            0.02);
        VERIFY_BELOW(
            depthError(focusOf(darkSpeck(), {.optics = lensless, .depthRange = {{-4e-3, 0}}}), -speckDepth),
            0.02);
    }

    void takesAFieldOfAnyLevelOrNone() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Field wave = waveOf({{specimenCentre, -1e-3, 5, std::polar(1.0, 0.7)}});
        for (const double blocked : {0, 1}) {
            const Field field =
                wave.map([&](Value value) { return (value - blocked) * std::polar(300.0, 2.0); });
            VERIFY_BELOW(
                depthError(focusOf({field.complexImage()}, {.optics = lensless, .mode = Mode::Field}), -1e-3),
                0.03);
        }
    }

    void appliesTheBand() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Field wave = waveOf({{specimenCentre, speckDepth, 4, 0.1}});
        const Recording striped = recorded(Field::of(specimenSize, [&](int x, int y) {
            return wave(x, y) * std::sqrt(1 + 0.8 * std::cos(2 * pi * 60 * x / specimenSize.width));
        }));
        const Focus filtered = focusOf(striped, {.optics = lensless, .band = Band{2, 30}});
        VERIFY_BELOW(depthError(filtered, speckDepth), 0.05);
        QVERIFY(filtered.curve.back().score != focusOf(striped, lenslessRecipe).curve.back().score);
    }

    void sweepsTheRecipesPlanes() {
        const Focus focus =
            focusOf(darkSpeck(), {.optics = lensless, .depthRange = {{0, 4e-3}}, .planes = 21});
        VERIFY_BELOW(depthError(focus, speckDepth), 0.02);
        QCOMPARE(focus.curve.size(), 22); // With the best depth.
        QCOMPARE(focus.curve[1].z, 0.2e-3);
    }

    void takesTinyAndBlankImages() {
        SKIP_ON_SOFTWARE_OPENCL();
        for (const Field& image : {noise({1, 1}, 1), noise({5, 2}, 1), Field({4, 4}, 0)}) {
            const Focus focus = focusOf({image.realImage()}, lenslessRecipe, {0, 0, 1, 1});
            QVERIFY(std::ranges::all_of(focus.curve, [](FocusScore at) { return std::isfinite(at.score); }));
        }
    }

    void refusesARegionOutsideTheImage() {
        VERIFY_CONTAINS(messageOf([&] { focusOf(darkSpeck(), lenslessRecipe, {192, 0, 9, 9}); }), "outside");
    }

    void reportsProgressAndStops() {
        std::stop_source stop;
        std::vector<double> fractions;
        const Progress progress(stop.get_token(), [&](double fraction) {
            fractions.push_back(fraction);
            if (fraction > 0.5)
                stop.request_stop();
        });
        const Region all = Region::whole(specimenSize);
        QCOMPARE(messageOf([&] { focusOf(darkSpeck(), lenslessRecipe, all, FocusMetric::Auto, progress); }),
                 "cancelled");
        QVERIFY(std::ranges::is_sorted(fractions));
    }
};

HOLOLOUPE_SUITE(FocusTest, "focus")

} // namespace hololoupe::test

#include "focus_test.moc"
