#include "app/gui/widgets/number_table.h"
#include "app/gui/widgets/plot.h"
#include "tests/app/gui/driver.h"

#include <QLabel>
#include <QListView>

namespace hololoupe::test {

class ObjectsWindowTest : public QObject {
    Q_OBJECT

private slots:
    void oneButtonFindsThemAndAllViewsShareTheSelection() {
        Driver driver;
        driver.openScene();
        driver.press(Qt::Key_J);
        const ObjectList& objects = driver.bench.objects;
        QCOMPARE(objects.shown().size(), 2U);
        VERIFY_CONTAINS(driver.find<QLabel>("objectSummary").text(), "per mL");

        auto& gallery = driver.find<QListView>("gallery");
        QTest::mouseClick(gallery.viewport(), Qt::LeftButton, {},
                          gallery.visualRect(gallery.model()->index(1, 0)).center());
        driver.settle();
        QCOMPARE(driver.find<NumberTable>("objectTable").selectedItems(), std::vector<std::size_t>{1});
        VERIFY_BELOW(std::abs(driver.recipe().z / sceneCell.z - 1), 0.02);

        auto& scatter = driver.find<Plot>("objectScatter");
        QCOMPARE(scatter.selected().size(), 1);
        QTest::mouseClick(&scatter, Qt::LeftButton, {},
                          scatter.toWidget(scatter.chart().points().front()).toPoint());
        driver.settle();
        QVERIFY(gallery.selectionModel()->isRowSelected(0) && !gallery.selectionModel()->isRowSelected(1));
        VERIFY_BELOW(std::abs(driver.recipe().z / sceneDust.z - 1), 0.02);

        driver.trigger("cleanObjects");
        QVERIFY(driver.valueAt(sceneDust.centre) > 0.9);
    }

    void theFilterHoldsForTheExportsAndOtherOpticsOutdateThem() {
        Driver driver;
        driver.openScene();
        driver.trigger("findInFrame");
        driver.type("filterLeast", "26,5");
        QCOMPARE(driver.bench.objects.shown().size(), 1U);
        for (const auto& [action, name] : {std::pair{"exportObjectTable", "a.csv"},
                                           {"exportSheet", "a.png"},
                                           {"exportLabels", "a.tif"},
                                           {"exportOutlines", "a.zip"}}) {
            driver.answerFileDialog(driver.folder / name);
            driver.trigger(action);
            QVERIFY(file_size(driver.folder / name) > 100);
        }
        QCOMPARE(std::ranges::count(contentsOf(driver.folder / "a.csv"), '\n'), 2);
        driver.type("wavelength", "633 nm");
        QVERIFY(driver.shows("objects-outdated"));
    }
};

HOLOLOUPE_SUITE(ObjectsWindowTest, "objects_window")

} // namespace hololoupe::test

#include "objects_window_test.moc"
