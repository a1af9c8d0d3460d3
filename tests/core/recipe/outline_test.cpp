#include "core/base/blobs.h"
#include "core/document/outline_edits.h"
#include "core/formats/imagej_roi.h"
#include "core/formats/tables/clean_table.h"
#include "core/formats/tables/csv_writer.h"
#include "core/recipe/recipe_json.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <numbers>
#include <random>

namespace hololoupe::test {

class OutlineTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

    static Outline ellipse(Point centre, double longer, double shorter, double angle) {
        Outline outline;
        for (int corner = 0; corner < 360; ++corner) {
            const std::complex<double> place =
                std::polar(1.0, angle) * std::complex(longer * std::cos(corner * std::numbers::pi / 180),
                                                      shorter * std::sin(corner * std::numbers::pi / 180));
            outline.push_back({centre.x + place.real(), centre.y + place.imag()});
        }
        return outline;
    }

    static Clean cleanAround(const Outline& outline) {
        Clean clean{.z = 1e-3, .radius = 3};
        clean.setOutline(outline);
        return clean;
    }

private slots:
    void anyEllipseMeasuresAsItsClosedForm() {
        std::mt19937 random(1);
        const auto between = [&](double low, double high) {
            return std::uniform_real_distribution(low, high)(random);
        };
        for (int trial = 0; trial < 40; ++trial) {
            const double shorter = between(6, 30), longer = shorter * between(1.3, 4),
                         angle = between(-1.5, 1.5);
            const Point centre{between(-200, 200), between(-200, 200)};
            const Outline exact = ellipse(centre, longer, shorter, angle);
            const Calipers calipers = calipersOf(exact);
            VERIFY_BELOW(std::abs(areaOf(exact) / (std::numbers::pi * longer * shorter) - 1), 1e-3);
            VERIFY_BELOW(std::abs(calipers.length / (2 * longer) - 1) +
                             std::abs(calipers.width / (2 * shorter) - 1),
                         1e-3);
            VERIFY_BELOW(std::abs(calipers.angle - angle), 1e-6);
            VERIFY_BELOW(Line({centreOf(exact), centre}).length(), 1e-6);

            const Mask mask = maskOf(exact, boundsOf(exact).grown(1));
            const Outline traced = outlineOf(mask);
            QCOMPARE(maskOf(traced, mask.region).values, mask.values);
            VERIFY_BELOW(std::abs(areaOf(traced) / areaOf(exact) - 1), 0.04);
            const Point probe{centre.x + between(-longer, longer), centre.y + between(-longer, longer)};
            QCOMPARE(encloses(exact, probe), distanceToArea(exact, probe) == 0);
            for (const Outline fewer = simplified(exact, 0.3); const Point corner : exact)
                VERIFY_BELOW(distanceToArea(fewer, corner), 0.3001);
        }
    }

    void everyPixelOfRandomBlobsLiesInsideItsOutline() {
        std::mt19937 random(2);
        for (int trial = 0; trial < 30; ++trial) {
            Mask mask({-7, 5, 24, 18});
            std::ranges::generate(mask.values, [&] { return random() % 100 < 20U + 2 * trial; });
            std::size_t pixels = 0;
            for (const Mask& blob : blobsOf(mask)) {
                pixels += countOf(blob);
                QCOMPARE(maskOf(outlineOf(blob), blob.region).values, withoutHoles(blob).values);
            }
            QCOMPARE(pixels, countOf(mask));
        }
    }

    void disksThatTouchAreCutApartAndAnEllipseIsNot() {
        const Region region{0, 0, 140, 80};
        const Mask pair = mapped(std::logical_or(), maskOf(circleAround({45, 40}, 24), region),
                                 maskOf(circleAround({88, 40}, 22), region));
        QCOMPARE(splitAtNecks(pair, depthsIn(pair), 5).size(), 2U);
        const Mask single = maskOf(ellipse({70, 40}, 60, 14, 0.3), region);
        QCOMPARE(splitAtNecks(single, depthsIn(single), 5).size(), 1U);
    }

    void anOutlineIsAddedToErasedSplitAndMerged() {
        const Clean body = cleanAround(ellipse({100, 50}, 40, 12, 0));
        const Clean brush{.centre = {140, 50}, .radius = 10};
        QCOMPARE(withAdded(body, brush).distanceTo({147, 50}), 0.0);
        QVERIFY(withErased(body, brush).at(0).distanceTo({136, 50}) > 4);
        QVERIFY(withErased(body, {.centre = {100, 50}, .radius = 60}).empty());
        QCOMPARE(splitAlong(body, {{100, 20}, {100, 50}}), std::vector{body});

        const std::vector<Clean> halves = splitAlong(body, {{90, 20}, {110, 80}});
        QCOMPARE(halves.size(), 2U);
        const Clean whole = merged(halves);
        VERIFY_BELOW(std::abs(areaOf(whole.outline) / areaOf(body.outline) - 1), 0.08);
        QCOMPARE(whole.z, body.z);
    }

    void cleansComeBackFromARecipeAndFromATable() {
        Clean followed = cleanAround({{10, 10}, {30.5, 12}, {20, 40}});
        followed.frame = 3;
        followed.series = 2;
        Recipe recipe{.cleans = {followed,
                                 {{5, 6}, 2e-5, 7, CleanKind::Fill, {{9, 9}}, false},
                                 {.centre = {1, 2}, .z = 3e-3, .radius = 1, .findsOutline = true}}};
        folder_.write("cleans.csv", formatTable(tableOf(recipe.cleans)));
        QCOMPARE(formatTable(tableOf(readCleans(folder_ / "cleans.csv", CleanKind::Zero))),
                 formatTable(tableOf(recipe.cleans)));
        recipe.cleans.front().isAlone = true;
        QCOMPARE(recipeFromJson(recipeToJson(recipe, "/"), "/").cleans, recipe.cleans);
        QCOMPARE(layerNumbersOf({followed, recipe.cleans[1], followed}), (std::vector{1, 2, 1}));
    }

    void aTypedTableOfCleansIsReadOrRefusedWithItsCause() {
        const auto read = [&](std::string_view text) {
            return readCleans(folder_.write("typed.csv", text), CleanKind::Remove);
        };
        const Clean typed = read("Z (\xb5m);X (px);Y (px)\r\n28,5;600;480\r\n").at(0);
        QVERIFY(typed.findsOutline && typed.centre == (Point{600, 480}) && typed.z == 28.5e-6);
        VERIFY_CONTAINS(messageOf([&] { read("x,y,z\n1,2,3\n"); }), "x_px");
        VERIFY_CONTAINS(messageOf([&] { read("x_px,y_px,z_um,radius_px\n1,2,3,4\n1,2,3,-4\n"); }), "line 3");
        VERIFY_CONTAINS(messageOf([&] { read("x_px,y_px,z_um,outline\n1,2,3,(1 2)(3)\n"); }), "not a point");
    }

    void aRegionForImageJCountsFromThePixelsCorner() {
        const QByteArray roi = QByteArray::fromStdString(
            roiBytesOf({{"a", Roi::Shape::Polygon, {{9.5, 19.5}, {29.5, 19.5}, {9.5, 39.5}}}, 7}));
        QCOMPARE(roi.left(18).toHex(), "496f757400e400000014000a0028001e0003");
        QCOMPARE(roi.mid(56, 4).toHex(), "00000007");
        QCOMPARE(roi.mid(64, 16).toHex(), "00000014000000000000001441200000");
    }
};

HOLOLOUPE_SUITE(OutlineTest, "outline")

} // namespace hololoupe::test

#include "outline_test.moc"
