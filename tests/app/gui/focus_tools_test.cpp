// The tools that move through the depth.
#include "app/gui/widgets/plot.h"
#include "tests/app/gui/driver.h"

#include <QComboBox>

namespace hololoupe::test {

class FocusToolsTest : public QObject {
    Q_OBJECT

    static double missOf(const Driver& driver, const ThinObject& object) {
        return std::abs(driver.recipe().z / object.z - 1);
    }

private slots:
    void aDoubleClickGoesToEachObjectsOwnDepth() {
        Driver driver;
        driver.openScene();
        driver.press(Qt::Key_1);
        for (const ThinObject& object : {sceneDust, sceneCell}) {
            driver.doubleClick({object.centre.x + 7, object.centre.y - 5});
            VERIFY_BELOW(missOf(driver, object), 0.05);
        }
        QCOMPARE(driver.bench.renderer.shownView(), View::Modulus);
        QVERIFY(!driver.bench.document.isModified());
    }

    void aDraggedRegionIsFocusedAndItsCurveCanBeClicked() {
        Driver driver;
        driver.openScene();
        driver.press(Qt::Key_F);
        driver.drag({{240, 160}, {280, 200}, {300, 220}});
        VERIFY_BELOW(missOf(driver, sceneCell), 0.05);
        const double automatic = driver.bench.viewState.focus().value().curve.front().score;
        driver.find<QComboBox>("focusMetric").setCurrentIndex(static_cast<int>(FocusMetric::Peak));
        driver.settle();
        QVERIFY(driver.bench.viewState.focus().value().curve.front().score != automatic);

        auto& curve = driver.find<Plot>("focusCurve");
        QVERIFY(curve.isVisible());
        const double fraction = DepthScale(labOptics, driver.bench.document.depthRange()).fractionAt(4e-3);
        QTest::mouseClick(&curve, Qt::LeftButton, {}, {qRound(curve.toWidget({fraction, 0}).x()), 10});
        VERIFY_BELOW(std::abs(driver.recipe().z - 4e-3), 0.05e-3);
    }

    void aRangeThatMissesTheFocusSaysSo() {
        Driver driver;
        driver.open(writeScene(driver.folder / "one.npy", {sceneCell}));
        driver.type("depthTo", "2.2 mm");
        driver.press(Qt::Key_A);
        QCOMPARE(driver.bench.notices.all().back().topic, "focus-at-edge");
        driver.bench.notices.all().back().action();
        driver.press(Qt::Key_A);
        VERIFY_BELOW(missOf(driver, sceneCell), 0.05);
        QCOMPARE(driver.noticeText(), "");
    }

    void theKeyboardAloneFocusesAndSteps() {
        Driver driver;
        driver.openScene();
        driver.window.stage().viewport().centreOn(toQt(sceneDust.centre));
        driver.press(Qt::Key_Return);
        VERIFY_BELOW(missOf(driver, sceneDust), 0.05);
        const double z = driver.recipe().z;
        driver.press(Qt::Key_PageUp);
        QVERIFY(driver.recipe().z > z);
        driver.scroll(sceneDust.centre, -3, Qt::ShiftModifier);
        QVERIFY(driver.recipe().z < z);
    }

    void allInFocusShowsBothObjectsWithTheirDepths() {
        Driver driver;
        driver.openScene();
        driver.press(Qt::Key_6);
        VERIFY_BELOW(driver.valueAt(sceneDust.centre), 0.45);
        VERIFY_BELOW(driver.valueAt(sceneCell.centre), 0.55);
        driver.press(Qt::Key_7);
        for (const ThinObject& object : {sceneDust, sceneCell})
            VERIFY_BELOW(std::abs(driver.valueAt(object.centre) * 1e-6 / object.z - 1), 0.1);
    }

    void aCancelledSweepGoesBackToThePlane() {
        Driver driver;
        driver.openScene();
        driver.find<QAction>("all-in-focus").trigger();
        QCoreApplication::sendPostedEvents(&driver.bench.renderer);
        QVERIFY(driver.bench.tasks.isRunning("sweep"));
        driver.bench.tasks.cancelLatest();
        driver.settle();
        QCOMPARE(driver.bench.renderer.activeLayer()->view, View::Modulus);
        QVERIFY(driver.find<QAction>("modulus").isChecked());
    }

    void slicesCutThroughTheClickAndLeadToADepth() {
        Driver driver;
        driver.openScene();
        driver.press(Qt::Key_S);
        driver.click(sceneDust.centre);
        VERIFY_BELOW((Line{driver.recipe().slicePoint.value(), sceneDust.centre}.length()), 2.1);
        auto& slice = driver.find<QWidget>("xz");
        const QPoint dust(qRound(slice.width() * (sceneDust.centre.x + 0.5) / sceneSize.width),
                          qRound(slice.height() * 0.3));
        const QImage drawn = slice.grab().toImage();
        VERIFY_BELOW(qGray(drawn.pixel(dust)) + 80, qGray(drawn.pixel(slice.width() * 3 / 4, dust.y())));
        QTest::mouseClick(&slice, Qt::LeftButton, {}, dust);
        VERIFY_BELOW(missOf(driver, sceneDust), 0.06);
    }
};

HOLOLOUPE_SUITE(FocusToolsTest, "focus_tools")

} // namespace hololoupe::test

#include "focus_tools_test.moc"
