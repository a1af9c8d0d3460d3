// Seeing and measuring.
#include "app/gui/widgets/plot.h"
#include "tests/app/gui/driver.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QToolButton>

namespace hololoupe::test {

class MeasureToolsTest : public QObject {
    Q_OBJECT

    /// Shows a field whose value is 100 + x, large enough for the mouse to hit single pixels.
    static void openRamp(Driver& driver) {
        const Size size{60, 40};
        std::vector<float> ramp(size.area());
        for (std::size_t index = 0; index < ramp.size(); ++index)
            ramp[index] = static_cast<float>(100 + index % size.width);
        driver.open(writeValues(driver.folder / "ramp.npy", {size, ramp}));
        driver.bench.editor.edit({}, [](Recipe& recipe) { recipe.mode = Mode::Field; });
        driver.press(Qt::Key_1);
    }

private slots:
    void theRulerGivesAProfileInMicrometres() {
        Driver driver;
        openRamp(driver);
        driver.press(Qt::Key_L);
        driver.drag({{10, 20}, {25, 22}, {30, 23}}, Qt::ShiftModifier);
        driver.drag({{30, 20}, {35, 20}, {40, 20}});
        const QPolygonF points = driver.find<Plot>("profilePlot").chart().points();
        QCOMPARE(points.size(), 31);
        QCOMPARE(points.back(), QPointF(30 * 2.2, 140));

        driver.answerFileDialog(driver.folder / "z2.5");
        driver.find<QToolButton>("export_profile").click();
        driver.settle();
        QVERIFY(contentsOf(driver.folder / "z2.5.csv")
                    .starts_with("frame,distance_um,x_um,y_um,hologram\n0,0,22"));
    }

    void aRegionGivesStatisticsAndACrop() {
        Driver driver;
        openRamp(driver);
        driver.press(Qt::Key_R);
        driver.drag({{5, 5}, {10, 9}, {14, 14}});
        driver.drag({{10, 10}, {15, 10}, {25, 20}});
        QVERIFY(driver.bench.editor.selectedBox() == (Region{20, 15, 10, 10}));
        driver.find<QToolButton>("copy_statistics").click();
        const QStringList lines = QApplication::clipboard()->text().split('\n');
        const auto cell = [&](const char* column) {
            return lines[1].split('\t').value(lines[0].split('\t').indexOf(column)).toDouble();
        };
        QCOMPARE(cell("mean"), 124.5);
        QCOMPARE(cell("maximum"), 129.0);
        VERIFY_BELOW(std::abs(cell("area_um2") - 484), 1e-6);

        driver.trigger("crop");
        QCOMPARE(driver.shownValues().size(), 100U);
        driver.hover({22, 17});
        QCOMPARE(driver.window.stage().probe().value().value, 122.0f);
        const QImage screen = driver.drawn();
        QCOMPARE(qGray(screen.pixel(driver.positionOf({20, 17}))), 0);
        QCOMPARE(qGray(screen.pixel(driver.positionOf({29, 17}))), 255);
        driver.trigger("uncrop");
        QCOMPARE(driver.shownValues().size(), 2400U);
    }

    void theHistogramsLimitsAreDraggedAndLocked() {
        Driver driver;
        openRamp(driver);
        auto& histogram = driver.find<Plot>("histogram");
        QTest::mouseClick(&histogram, Qt::LeftButton, {}, {qRound(histogram.toWidget({120, 0}).x()), 20});
        VERIFY_BELOW(std::abs(driver.bench.viewState.lookOf(View::Hologram).limits.value().low - 120), 0.5);
        QCOMPARE(qGray(driver.drawn().pixel(driver.positionOf({18, 20}))), 0);
        auto& lock = driver.find<QCheckBox>("lockContrast");
        QVERIFY(lock.isChecked());
        lock.click();
        QVERIFY(qGray(driver.drawn().pixel(driver.positionOf({18, 20}))) > 60);
        QTest::keyClick(&driver.find<QComboBox>("colourMap"), Qt::Key_Down);
        QCOMPARE(driver.drawn().pixel(driver.positionOf({59, 20})), paletteOf(ColourMap::Ocean).back());
    }

    void modulusAndPhaseShareTheirZoom() {
        Driver driver;
        driver.openScene();
        driver.type("depth", "1.5 mm");
        driver.press(Qt::Key_4);
        const std::vector<float> phase = driver.shownValues();
        driver.press(Qt::Key_D);
        QCOMPARE(driver.shownValues(1), phase);
        VERIFY_BELOW(driver.valueAt(sceneDust.centre), 0.4);
        QWidget& right = driver.window.stage().canvas(1).surface().widget();
        const QImage before = right.grab().toImage();
        driver.scroll(sceneDust.centre, 3);
        QVERIFY(right.grab().toImage() != before);
    }

    void theSpectrumsRingsSetTheBand() {
        Driver driver;
        driver.openScene();
        driver.press(Qt::Key_5);
        const double x = sceneSize.width / 2.0, y = sceneSize.height / 2.0;
        driver.drag({{x, y}, {x + 10, y}, {x + 20, y}});
        driver.drag({{x - 191, y}, {x - 150, y}, {x - 100, y}});
        VERIFY_BELOW(std::abs(driver.recipe().band.value().low - 20), 1.1);
        VERIFY_BELOW(std::abs(driver.recipe().band.value().high - 100), 1.1);
        QCOMPARE(driver.bench.document.history().count(), 2);
        QCOMPARE(driver.valueAt({x + 10, y}), 0.0f);
        QVERIFY(driver.valueAt({x + 50, y}) > 0);
    }

    void saturatedPixelsAreFlagged() {
        Driver driver;
        std::vector<float> counts(10'000);
        for (std::size_t index = 0; index < counts.size(); ++index)
            counts[index] = static_cast<float>(index < 200 ? 4095 : 500 + index % 3000);
        driver.open(writeValues(driver.folder / "bright.npy", {{100, 100}, counts}));
        VERIFY_CONTAINS(driver.noticeText(), "2.0% of the pixels are saturated at 4095");
    }
};

HOLOLOUPE_SUITE(MeasureToolsTest, "measure_tools")

} // namespace hololoupe::test

#include "measure_tools_test.moc"
