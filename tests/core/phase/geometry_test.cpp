#include "core/analysis/focus/focus.h"
#include "core/analysis/particles/locator.h"
#include "core/analysis/plane_choices.h"
#include "core/recipe/scale.h"
#include "tests/support/backend_suite.h"
#include "tests/support/phase_scenes.h"
#include "tests/support/reference_fourier.h"

namespace hololoupe::test {

class GeometryTest : public BackendSuite {
    Q_OBJECT

    static constexpr Optics pinhole{.wavelength = 532e-9, .pixel = 8e-6, .sourceDistance = 10e-3};

    static constexpr Optics tall{.wavelength = 532e-9, .pixel = 2.2e-6, .pixelY = 2.9e-6};
    static constexpr Optics squat{
        .wavelength = 532e-9, .pixel = 4.4e-6, .magnification = 2, .pixelY = 3.8e-6};

    /// The angular spectrum, with the pixel's width and height taken apart.
    static Field propagatedOnOblongPixels(const Field& wave, const Optics& optics, double z) {
        const Field spectrum = reference::transform(wave);
        return reference::inverseTransform(Field::of(wave.size, [&](int x, int y) {
            return spectrum(x, y) * reference::transfer(reference::frequency(x, wave.size.width),
                                                        reference::frequency(y, wave.size.height) *
                                                            optics.pixel / optics.pixelY,
                                                        optics, z);
        }));
    }

    /// A Gaussian beam with its waist at z, as it arrives at `plane`, in the paraxial closed form.
    static Value beamAt(double x, double y, double waist, double z, double plane) {
        const Value spread(1, (z - plane) * lensless.wavelength / (pi * waist * waist));
        return std::exp(-(x * x + y * y) / (waist * waist * spread)) / spread;
    }

    /// From the exact spherical waves of the source and of a point that it lights.
    static Field pointSourceHologram(Point place, double z) {
        return Field::of(phaseSize, [&](int x, int y) {
            const double u = (x - 87) * pinhole.pixel, v = (y - 72) * pinhole.pixel,
                         source = pinhole.sourceDistance;
            const double detour = std::hypot(place.x, place.y, source - z) +
                                  std::hypot(u - place.x, v - place.y, z) - std::hypot(u, v, source);
            return std::norm(1.0 + Value(0, 0.05) * std::polar(1.0, 2 * pi * detour / pinhole.wavelength));
        });
    }

    /// The sensor's edge lies 21 degrees from the axis.
    static constexpr Optics wideSource{.wavelength = 405e-9, .pixel = 12e-6, .sourceDistance = 4e-3};
    static constexpr Size wideSize{256, 224};

    /// A soft, dark speck, which lies `distance` from the source along the axis.
    struct Speck {
        double x, y, distance;

        double z() const { return wideSource.sourceDistance - distance; }
        Point pixel() const {
            const double pitch = wideSource.pixel * distance / wideSource.sourceDistance;
            return {128 + x / pitch, 112 + y / pitch};
        }
    };

    /// From the exact spherical waves. A speck's wave fades with the angle that it turns the light by.
    static Field wideHologram(const std::vector<Speck>& specks) {
        return Field::of(wideSize, [&](int x, int y) {
            const double u = (x - 128) * wideSource.pixel, v = (y - 112) * wideSource.pixel;
            Value wave = 1;
            for (const Speck& speck : specks) {
                const double before = std::hypot(speck.x, speck.y, speck.distance),
                             after = std::hypot(u - speck.x, v - speck.y, speck.z());
                const double turn = std::hypot((u - speck.x) / after - speck.x / before,
                                               (v - speck.y) / after - speck.y / before);
                const double detour = before + after - std::hypot(u, v, wideSource.sourceDistance);
                wave += Value(0, 0.03) * std::exp(-std::pow(turn / 0.16, 2)) *
                        std::polar(1.0, 2 * pi * detour / wideSource.wavelength);
            }
            return std::norm(wave);
        });
    }

    static Recipe wideRecipe() {
        return {.optics = wideSource, .mode = Mode::PointSource, .depthRange = DepthRange{3.7e-3, 3.95e-3}};
    }

    static Point brightestOf(const Field& field) {
        const auto index =
            std::ranges::max_element(field.values, {}, [](Value value) { return std::abs(value); }) -
            field.values.begin();
        const auto [row, column] = std::div(static_cast<int>(index), field.size.width);
        return {1.0 * column, 1.0 * row};
    }

private slots:
    void theAngularSpectrumIsRightOnOblongPixels() {
        const Field wave = noise(phaseSize, 2, -1, 1);
        for (const Optics& optics : {tall, squat}) {
            const Recipe recipe{.optics = optics, .mode = Mode::Field, .pad = Pad::None, .z = 700e-6};
            VERIFY_BELOW(relativeError(render({wave.complexImage()}, recipe, View::Field),
                                       propagatedOnOblongPixels(wave, optics, recipe.z)),
                         1e-4);
        }
    }

    void anObjectOnOblongPixelsIsLocatedInMetres() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Point place{190e-6, 160e-6};
        const double z = 900e-6;
        for (const Optics& optics : {tall, squat}) {
            const Field speck = Field::of(phaseSize, [&](int x, int y) {
                const double distance = std::hypot(x * optics.pixel / optics.magnification - place.x,
                                                   y * optics.pixelY / optics.magnification - place.y);
                return 1 - 0.7 * std::exp(-std::pow(distance / 8e-6, 4));
            });
            const Field hologram =
                propagatedOnOblongPixels(speck, optics, -z).map([](Value value) { return std::norm(value); });
            Engine engine(device());
            const auto found = createFitLocator(engine)->locate(
                {hologram.realImage()}, {.optics = optics, .depthRange = DepthRange{300e-6, 2e-3}});
            QCOMPARE(found.size(), std::size_t{1});
            VERIFY_BELOW(std::hypot(found[0].x - place.x, found[0].y - place.y), 0.5e-6);
            VERIFY_BELOW(std::abs(found[0].z - z), 15e-6);
        }
    }

    void theFresnelTransformMatchesAGaussianBeam() {
        for (const auto& [setUp, depth] :
             {std::pair(lensless, 4e-3), {lensless, -4e-3}, {tall, 4e-3}, {squat, -3e-3}}) {
            const double z = depth;
            const Recipe recipe{
                .optics = setUp, .mode = Mode::Field, .propagator = Propagator::Fresnel, .z = z};
            const auto beamIn = [&](double plane) {
                const PlaneScale scale(recipe, phaseSize, plane);
                const Region pixels =
                    plane == 0 ? Region::whole(phaseSize) : planeRegionOf(recipe, phaseSize);
                return Field::of(pixels.size(), [&](int x, int y) {
                    const Point place = scale.placeOf({1.0 * (pixels.x + x), 1.0 * (pixels.y + y)});
                    return beamAt(place.x - 200e-6, place.y - 140e-6, 24e-6, z, plane);
                });
            };
            VERIFY_BELOW(relativeError(render({beamIn(0).complexImage()}, recipe, View::Field), beamIn(z)),
                         1e-4);
        }
    }

    void aFresnelPictureHoldsTheWholeField() {
        for (const Size size : {phaseSize, Size{phaseSize.height, phaseSize.width}}) {
            const double z = 6e-3, field = lensless.wavelength * z / lensless.pixel;
            const Point middle{std::floor(size.width / 2.0) * lensless.pixel,
                               std::floor(size.height / 2.0) * lensless.pixel};
            const Recipe recipe{
                .optics = lensless, .mode = Mode::Field, .propagator = Propagator::Fresnel, .z = z};
            for (const Point share : {Point{0.47, 0}, {0, 0.47}, {-0.47, -0.47}}) {
                const Point place{middle.x + share.x * field, middle.y + share.y * field};
                const Field wave = Field::of(size, [&](int x, int y) {
                    const double squared =
                        std::norm(Value(x * lensless.pixel - place.x, y * lensless.pixel - place.y));
                    return std::polar(1.0, pi * squared / (lensless.wavelength * z));
                });
                const Point peak = brightestOf(render({wave.complexImage()}, recipe, View::Modulus));
                const Region picture = pictureRegionOf(recipe, View::Modulus, size);
                const PlaneScale scale(recipe, size, z);
                const Point found = scale.placeOf({picture.x + peak.x, picture.y + peak.y});
                QCOMPARE(scale.pitchY(), scale.pitch());
                VERIFY_BELOW(std::hypot(found.x - place.x, found.y - place.y), scale.pitch());
            }
        }
    }

    void fresnelCleansAndCropsCountFromTheSensorsCorner() {
        const Field wave = noise(phaseSize, 1);
        Recipe recipe{.optics = lensless, .mode = Mode::Field, .propagator = Propagator::Fresnel};
        const int top = planeRegionOf(recipe, phaseSize).y;
        VERIFY_BELOW(
            relativeError(render({wave.complexImage()}, recipe, View::Field).cropped({0, -top, 175, 144}),
                          wave),
            1e-6);
        recipe.z = 3e-3;
        const Field before = render({wave.complexImage()}, recipe, View::Field);
        recipe.cleans = {{{60, 50}, recipe.z, 9, CleanKind::Zero}, {{120, -8}, recipe.z, 5, CleanKind::Zero}};
        const Field expected = Field::of(before.size, [&](int x, int y) {
            const auto covers = [&](const Clean& clean) { return reference::covers(clean, x, top + y); };
            return std::ranges::any_of(recipe.cleans, covers) ? 0 : before(x, y);
        });
        VERIFY_BELOW(relativeError(render({wave.complexImage()}, recipe, View::Field), expected), 1e-4);
        recipe.crop = {40, 30, 50, 60};
        VERIFY_BELOW(relativeError(render({wave.complexImage()}, recipe, View::Field),
                                   expected.cropped({40, 30 - top, 50, 60})),
                     1e-4);
    }

    void aRoughObjectIsFocusedThroughItsSpeckle() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Size size{256, 256};
        const double z = 3 * criticalDepth(lensless, size);
        const Field grain = noise(size, 3, -1, 1);
        const Field object = Field::of(size, [&](int x, int y) {
            return std::abs(x - 128) < 50 && std::abs(y - 128) < 40 && (x / 20 + y / 20) % 2 == 0
                       ? grain(x, y) * std::polar(1.0, pi * (x + y))
                       : 0.0;
        });
        const Field distant = reference::transform(object);
        const Field wave = Field::of(size, [&](int x, int y) {
            return distant(x, y) *
                   std::polar(1.0, pi * std::norm(Value(x - 128, y - 128)) / (3 * 256) + pi * (x + y));
        });
        Engine engine(device());
        const Focus focus =
            findFocus(engine, {wave.complexImage()},
                      {.optics = lensless, .mode = Mode::Field, .propagator = Propagator::Fresnel},
                      Region::whole(size), FocusMetric::Auto);
        VERIFY_BELOW(std::abs(focus.z / z - 1), 0.05);
    }

    void aPointSourcePutsAnObjectAtItsTruePlace() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Point place{40e-6, -24e-6};
        const Recording recording{pointSourceHologram(place, 8e-3).realImage()};
        const Recipe recipe{.optics = pinhole, .mode = Mode::PointSource};
        Engine engine(device());
        const auto found = findObject(engine, recording, recipe, {110, 60});
        QVERIFY(found.has_value());
        VERIFY_BELOW(std::abs(found->focus.z - 8e-3), 40e-6);
        const Detection seen = detectionAt(recipe, phaseSize, found->centre, found->focus.z, 1);
        VERIFY_BELOW(std::hypot(seen.x - 87 * pinhole.pixel - place.x, seen.y - 72 * pinhole.pixel - place.y),
                     2e-6);
    }

    void aPointSourceCleanIsExactInItsPlane() {
        const Recipe recipe{.optics = pinhole,
                            .mode = Mode::PointSource,
                            .pad = Pad::None,
                            .z = 5e-3,
                            .cleans = {{{60, 50}, 5e-3, 9, CleanKind::Zero}}};
        VERIFY_BELOW(rmsDifference(render({pointSourceHologram({}, 5e-3).realImage()}, recipe, View::Modulus)
                                       .cropped({56, 46, 9, 9}),
                                   Field({9, 9})),
                     1e-5);
    }

    void aWideSourceShowsASpeckAtItsPlaceAsSharplyAsOnTheAxis() {
        const auto seen = [&](const Speck& speck) {
            Recipe recipe = wideRecipe();
            recipe.z = speck.z();
            return render({wideHologram({speck}).realImage()}, recipe, View::Field).map([](Value value) {
                return value - 1.0;
            });
        };
        const Speck speck{27e-6, -9e-6, 120e-6};
        const Field aside = seen(speck), onAxis = seen({0, 0, speck.distance});
        const Point peak = brightestOf(aside);
        VERIFY_BELOW(std::hypot(peak.x - speck.pixel().x, peak.y - speck.pixel().y), 1.1);
        const Field nothing(wideSize);
        VERIFY_BELOW(0.75 * largestDifference(onAxis, nothing), largestDifference(aside, nothing));
    }

    void aWideSourceIsFocusedAndLocatedAtTheTrueDistances() {
        SKIP_ON_SOFTWARE_OPENCL();
        const std::vector<Speck> specks = {{27e-6, -9e-6, 120e-6}, {-30e-6, 28e-6, 170e-6}};
        Engine engine(device());
        const Focus focus = findFocus(engine, {wideHologram({specks[0]}).realImage()}, wideRecipe(),
                                      Region::whole(wideSize), FocusMetric::Auto);
        VERIFY_BELOW(std::abs(focus.z - specks[0].z()), 0.02 * specks[0].distance);

        auto found = createFitLocator(engine)->locate({wideHologram(specks).realImage()}, wideRecipe());
        QCOMPARE(found.size(), specks.size());
        std::ranges::sort(found, std::greater(), &Detection::z);
        for (std::size_t index = 0; index < specks.size(); ++index) {
            const Speck& speck = specks[index];
            VERIFY_BELOW(std::abs(found[index].z - speck.z()), 0.02 * speck.distance);
            VERIFY_BELOW(std::hypot(found[index].x - 128 * wideSource.pixel - speck.x,
                                    found[index].y - 112 * wideSource.pixel - speck.y),
                         0.7e-6);
        }
    }

    void aWideSourceIsCleanedAtThePicturesPixels() {
        SKIP_ON_SOFTWARE_OPENCL();
        const Speck speck{27e-6, -9e-6, 120e-6}, other{-30e-6, 28e-6, 170e-6};
        const Field both = wideHologram({speck, other});
        Recipe recipe = wideRecipe();
        const auto shown = [&](const Field& hologram) {
            return render({hologram.realImage(), Field(wideSize, 1).realImage()}, recipe, View::Hologram);
        };
        VERIFY_BELOW(relativeError(shown(both), both), 1e-6);
        recipe.cleans = {{speck.pixel(), speck.z(), 9}};
        VERIFY_BELOW(residueDb(shown(both), both, wideHologram({other})), -15);
    }

    void doubtsAnUndersampledPropagator() {
        const double critical = criticalDepth(lensless, phaseSize);
        Engine engine(device());
        const Recording empty{Field(phaseSize, 1).complexImage()};
        const auto doubts = [&](Propagator propagator, Pad pad, double z) {
            const Recipe recipe{
                .optics = lensless, .mode = Mode::Field, .propagator = propagator, .pad = pad, .z = z};
            return hasWarning(doubtsAboutPlane(engine, empty, recipe, View::Modulus), undersampledCode);
        };
        QVERIFY(doubts(Propagator::Fresnel, Pad::Auto, 0.9 * critical) &&
                !doubts(Propagator::Fresnel, Pad::Auto, -1.1 * critical));
        QVERIFY(doubts(Propagator::Angular, Pad::None, 1.1 * critical) &&
                !doubts(Propagator::Angular, Pad::None, 0.9 * critical));
        // An object that fits the sensor suits the padded angular spectrum at any depth.
        QVERIFY(!doubts(Propagator::Angular, Pad::Auto, -3 * critical));
    }
};

HOLOLOUPE_SUITE(GeometryTest, "geometry")

} // namespace hololoupe::test

#include "geometry_test.moc"
