#include "tests/app/gui/driver.h"
#include "tests/support/suite.h"

#include <QtWidgets>

namespace hololoupe::test {

class RegionsWindowTest : public QObject {
    Q_OBJECT

    static std::vector<std::string> namesIn(const Driver& driver) {
        std::vector<std::string> names;
        for (const Roi& region : driver.recipe().regions)
            names.push_back(region.name);
        return names;
    }

    static void drawEveryShape(Driver& driver) {
        driver.openScene();
        driver.type("depth", "1.5 mm");
        driver.trigger("drawRectangle");
        driver.drag({{10, 10}, {30, 30}, {60, 50}});
        driver.trigger("drawEllipse");
        driver.drag({{200, 10}, {230, 30}, {280, 70}});
        driver.trigger("drawPolygon");
        for (const Point corner : {Point{20, 220}, {90, 220}, {60, 290}, {20, 220}})
            driver.click(corner);
        driver.trigger("drawFreehand");
        driver.drag({{300, 240}, {360, 240}, {370, 290}, {330, 310}, {300, 280}});
        driver.trigger("drawWand");
        driver.click(sceneDust.centre);
        driver.trigger("drawLine");
        driver.drag({{150, 250}, {180, 250}, {250, 250}});
        driver.trigger("drawPolyline");
        for (const Point corner : {Point{200, 100}, {260, 100}, {260, 150}})
            driver.click(corner);
        driver.press(Qt::Key_Return);
    }

private slots:
    void everyShapeIsOneRowAndOneStep() {
        Driver driver;
        drawEveryShape(driver);
        QCOMPARE(namesIn(driver), (std::vector<std::string>{"Region 1", "Region 2", "Region 3", "Region 4",
                                                            "Region 5", "Line 1", "Line 2"}));
        QCOMPARE(driver.bench.document.history().count(), 7);
        QCOMPARE(driver.find<QTableView>("regionTable").model()->rowCount(), 7);
        const Outline wand = driver.recipe().regions[4].outline();
        VERIFY_BELOW(std::abs(std::sqrt(areaOf(wand) / M_PI) - sceneDust.radius), 2.5);

        driver.answerFileDialog(driver.folder / "regions.zip");
        driver.trigger("exportRegions");
        const std::vector<Roi> drawn = driver.recipe().regions;
        driver.trigger("selectRegions");
        driver.press(Qt::Key_Delete);
        QVERIFY(driver.recipe().regions.empty());
        driver.answerFileDialog(driver.folder / "regions.zip");
        driver.trigger("importRegions");
        for (std::size_t index = 0; index < drawn.size(); ++index) {
            QCOMPARE(driver.recipe().regions.at(index).name, drawn[index].name);
            QVERIFY(driver.recipe().regions[index].bounds() == drawn[index].bounds());
        }
    }

    void handlesReshapeAndUndo() {
        Driver driver;
        driver.openScene();
        driver.press(Qt::Key_R);
        driver.drag({{50, 50}, {80, 80}, {150, 120}});
        const Region before = driver.recipe().regions.at(0).bounds();
        driver.drag({{150.5, 120.5}, {180, 150}, {250, 200}});
        const Region after = driver.recipe().regions.at(0).bounds();
        QCOMPARE(after.x, before.x);
        VERIFY_BELOW(std::abs(after.width - 200) + std::abs(after.height - 150), 5);
        driver.drag({{100, 100}, {120, 120}, {140, 140}}, Qt::ControlModifier);
        QCOMPARE(driver.recipe().regions.size(), 2U);
        driver.bench.document.goToStep(1);
        QVERIFY(driver.recipe().regions.at(0).bounds() == before);

        driver.trigger("drawPolygon");
        for (const Point corner : {Point{300, 20}, {350, 20}, {350, 90}})
            driver.click(corner);
        driver.press(Qt::Key_Escape);
        driver.press(Qt::Key_Return);
        QCOMPARE(driver.recipe().regions.size(), 1U);
    }

    void namesStayTextAndUnique() {
        Driver driver;
        drawEveryShape(driver);
        driver.answerText("=1+1 <b>&");
        driver.press(Qt::Key_F2);
        driver.answerText("Region 1");
        driver.press(Qt::Key_F2);
        VERIFY_CONTAINS(driver.noticeText(), "another region has that name");
        driver.answerFileDialog(driver.folder / "table.csv");
        driver.find<QToolButton>("export_statistics").click();
        driver.settle();
        VERIFY_CONTAINS(contentsOf(driver.folder / "table.csv").c_str(), "'=1+1 <b>&");
        driver.exportTo(driver.folder / "figure.svg");
        VERIFY_CONTAINS(contentsOf(driver.folder / "figure.svg").c_str(), "=1+1 &lt;b&gt;&amp;");
    }

    void withoutOpticsItWorksInPixelsUntilCalibrated() {
        Driver driver;
        driver.window.opener().open(writeScene(driver.folder / "unknown.npy", {sceneDust}));
        driver.settle();
        driver.doubleClick(sceneDust.centre);
        const double ringArea = sceneDust.z * labOptics.ringAreaPerDepth();
        QVERIFY(driver.find<QLineEdit>("depth").text().endsWith("px²"));
        VERIFY_BELOW(
            std::abs(driver.find<QLineEdit>("depth").text().section(' ', 0, 0).toDouble() / ringArea - 1),
            0.06);
        QCOMPARE(driver.bench.renderer.rendering().scaleOf(View::Modulus).pitch(), 0.0);
        driver.press(Qt::Key_C);
        driver.click(sceneDust.centre);
        VERIFY_BELOW(std::abs(driver.valueAt(sceneDust.centre) - 1), 0.15);

        driver.press(Qt::Key_L);
        driver.drag({{100, 50}, {150, 50}, {300, 50}}, Qt::ShiftModifier);
        driver.answerText("440");
        driver.trigger("calibrate");
        VERIFY_CONTAINS(driver.noticeText(), "needs its unit");
        driver.answerText("440 µm");
        driver.trigger("calibrate");
        VERIFY_BELOW(std::abs(driver.recipe().optics.pixel / labOptics.pixel - 1), 0.01);
        driver.type("wavelength", "532 nm");
        VERIFY_BELOW(std::abs(driver.recipe().z / sceneDust.z - 1), 0.07);
        VERIFY_BELOW(std::abs(driver.valueAt(sceneDust.centre) - 1), 0.15);
    }
};

HOLOLOUPE_SUITE(RegionsWindowTest, "regions_window")

} // namespace hololoupe::test

#include "regions_window_test.moc"
