#include "core/formats/imagej_roi.h"
#include "core/recipe/roi.h"
#include "tests/support/suite.h"

#include <random>

namespace hololoupe::test {

class RoiTest : public QObject {
    Q_OBJECT

    static constexpr Region room{0, 0, 400, 400};

    static int countOf(const Roi& region) {
        const Mask mask = region.pixels(room);
        int count = 0;
        forEachPixel(region.bounds().intersected(room), [&](int x, int y) { count += mask.at(x, y) != 0; });
        return count;
    }

    Region anyBox() {
        const auto upTo = [this](int most) { return static_cast<int>(random_() % most); };
        return {upTo(200), upTo(200), 20 + upTo(150), 20 + upTo(150)};
    }

    std::mt19937 random_{3};

private slots:
    void shapesHoldTheirAreas() {
        for (int trial = 0; trial < 50; ++trial) {
            const Region box = anyBox();
            const Roi rectangle = Roi::around(box), ellipse = Roi::around(box, Roi::Shape::Ellipse);
            QVERIFY(rectangle.bounds() == box && ellipse.bounds() == box);
            QCOMPARE(countOf(rectangle), box.width * box.height);
            QCOMPARE(countOf({"", Roi::Shape::Polygon, rectangle.outline()}), countOf(rectangle));
            VERIFY_BELOW(std::abs(countOf(ellipse) / (M_PI / 4 * countOf(rectangle)) - 1), 0.02);
            QCOMPARE(countOf(ellipse.movedBy({7, 3})), countOf(ellipse));
        }
    }

    void everyShapeSurvivesImageJsFormat() {
        for (int trial = 0; trial < 120; ++trial) {
            Roi region = Roi::around(anyBox(), static_cast<Roi::Shape>(trial % 6));
            region.name = "Zelle ü " + std::to_string(trial);
            if (!region.isBoxed())
                region.points.resize(region.shape == Roi::Shape::Line ? 2 : 3 + trial % 9);
            if (!region.isBoxed())
                for (Point& point : region.points)
                    point = {static_cast<double>(random_() % 1600) / 4,
                             static_cast<double>(random_() % 1600) / 4};
            QCOMPARE(roiInBytes(roiBytesOf({region})), region);
        }
    }

    void namesBecomeUnique() {
        std::vector<Roi> regions = {{"a"}, {""}, {"a"}, {"Region 1"}, {"", Roi::Shape::Line}};
        giveUniqueNames(regions);
        std::string names;
        for (const Roi& region : regions)
            names += region.name + ';';
        QCOMPARE(names, "a;Region 2;a 2;Region 1;Line 1;");
    }
};

HOLOLOUPE_SUITE(RoiTest, "roi")

} // namespace hololoupe::test

#include "roi_test.moc"
