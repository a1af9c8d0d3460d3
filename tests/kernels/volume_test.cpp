#include "core/engine/volume_stage.h"
#include "core/recipe/depths.h"
#include "tests/support/backend_suite.h"
#include "tests/support/scenes.h"

namespace hololoupe::test {

class VolumeTest : public BackendSuite {
    Q_OBJECT

    static constexpr Size size{96, 64};

    const Recording grain_{noise(size, 1).realImage()};
    const Recipe sweep_{.optics = lensless,
                        .pad = Pad::None,
                        .z = 200e-6,
                        .depthRange = DepthRange{-100e-6, 400e-6},
                        .planes = 6,
                        .slicePoint = Point{30, 21},
                        .cleans = {{{40, 30}, 100e-6, 5, CleanKind::Fill}}};

private slots:
    void aCropIsThatPartOfTheWholeInEveryView() {
        Recipe whole = sweep_;
        whole.material.indexStep = 0.1;
        whole.mode = Mode::Field; // An in-line hologram has no dry mass.
        Recipe cropped = whole;
        cropped.crop = Region{13, 7, 41, 500};
        for (const char* name : namesOf<View>) {
            const View view = fromName<View>(name);
            const Region part = view == View::Spectrum  ? Region::whole(size)
                                : view == View::SliceXz ? Region{13, 0, 41, 6}
                                : view == View::SliceYz ? Region{7, 0, 57, 6}
                                                        : Region{13, 7, 41, 57};
            QVERIFY2(largestDifference(render(grain_, cropped, view),
                                       render(grain_, whole, view).cropped(part)) < 1e-5,
                     name);
        }
        cropped.crop = Region{96, 0, 5, 5};
        VERIFY_CONTAINS(messageOf([&] { render(grain_, cropped, View::Raw); }), "outside the image");
    }

    void slicesAreTheLinesOfThePlanes() {
        const Field xz = render(grain_, sweep_, View::SliceXz), yz = render(grain_, sweep_, View::SliceYz);
        QCOMPARE(xz.size, (Size{96, 6}));
        QCOMPARE(yz.size, (Size{64, 6}));
        Recipe single = sweep_;
        for (int row = 0; row < 6; ++row) {
            single.z = (row - 1) * 100e-6;
            const Field plane = render(grain_, single, View::Modulus);
            VERIFY_BELOW(largestDifference(xz.cropped({0, row, 96, 1}), plane.cropped({0, 21, 96, 1})), 1e-5);
            VERIFY_BELOW(
                largestDifference(yz.cropped({0, row, 64, 1}), plane.cropped({30, 0, 1, 64}).transposed()),
                1e-5);
        }
    }

    /// The view would show these two as objects, so the blend is asked for by itself.
    void theBlendGivesTwoObjectsTheirOwnDepths() {
        const std::vector<ThinDisk> disks = {{{200, 250}, 1.2e-3, 6, 0.1},
                                             {{290, 270}, 3e-3, 5, std::polar(1.0, 1.0)}};
        const Recording recording{waveBehind(disks, {512, 512}, lensless).intensity().realImage()};
        Recipe recipe{.optics = lensless, .pad = Pad::None, .depthRange = DepthRange{0, 4e-3}};
        Engine engine(device());
        const Size whole = recording.frame->size();
        const auto toPlane = [&](double z, math::Projection, Memory& plane) {
            recipe.z = z;
            device()->copy(*engine.render(recording, recipe, View::Field)->buffer(),
                           whole.area() * sizeof(math::Complex), plane);
        };
        VolumeStage volume(*device());
        const VolumeStage::Sharpest& blend = volume.sharpest(
            {newStamp(), lensless, {}, Region::whole(whole), searchDepths(lensless, {0, 4e-3}, 0.02)},
            Mode::Inline, toPlane, {});
        const Field sharp(Image(whole, blend.modulus.download(*device(), whole.area()))),
            depths(Image(whole, blend.depth.download(*device(), whole.area())));
        for (const ThinDisk& disk : disks) {
            // Its nearest fringes too, which would be a halo if they came from a plane of their own.
            const Region around =
                Region{static_cast<int>(disk.centre.x), static_cast<int>(disk.centre.y), 1, 1}.grown(24);
            VERIFY_BELOW(largestDifference(depths.cropped(around), Field(around.size(), disk.z * 1e6)),
                         0.03 * disk.z * 1e6);
            const Region object = around.grown(-16);
            recipe.z = depths(object.x, object.y).real() * 1e-6;
            VERIFY_BELOW(largestDifference(sharp.cropped(object),
                                           render(recording, recipe, View::Modulus).cropped(object)),
                         1e-3);
        }
    }
};

HOLOLOUPE_SUITE(VolumeTest, "volume")

} // namespace hololoupe::test

#include "volume_test.moc"
