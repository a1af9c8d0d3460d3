// What people expect of any program that they use all day.
#include "app/gui/state/preferences.h"
#include "app/gui/state/qt_text.h"
#include "core/document/recipe_file.h"
#include "tests/app/gui/driver.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDockWidget>
#include <QInputDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QSpinBox>
#include <QTreeWidget>

#include "core/film/sources.h"
#include <set>

namespace hololoupe::test {

class HabitsTest : public QObject {
    Q_OBJECT

    static QList<QAction*> entriesOf(QMenu& menu) {
        emit menu.aboutToShow();
        return menu.actions();
    }

private slots:
    void aDroppedFileOpensAndBecomesRecent() {
        Driver driver;
        const auto file = writeScene(driver.folder / "été.npy", {sceneDust});
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(toText(file))});
        QDragEnterEvent enter({300, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QDropEvent drop({300, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QApplication::sendEvent(&driver.window, &enter);
        QApplication::sendEvent(&driver.window, &drop);
        driver.settle();
        QVERIFY(driver.recipe().input == file);
        driver.trigger("openSample");
        entriesOf(driver.find<QMenu>("recent")).front()->trigger();
        driver.settle();
        QVERIFY(driver.recipe().input == file);
    }

    void aPresetIsSavedAndApplied() {
        Driver driver;
        driver.openScene();
        driver.type("magnification", "40x");
        auto& menu = driver.find<QMenu>("presets");
        driver.answerDialog([](QDialog& dialog) {
            static_cast<QInputDialog&>(dialog).setTextValue("Bench 2");
            dialog.accept();
        });
        entriesOf(menu).end()[-2]->trigger();
        driver.type("magnification", "10");
        entriesOf(menu).front()->trigger();
        QCOMPARE(driver.recipe().optics.magnification, 40.0);
        QCOMPARE(preferences::presets().count("Bench 2"), 1U);
    }

    void presetsOfFormatVersion1Open() {
        const Presets presets = presetsFromJson(contentsOf(fixture("presets-v1.json")));
        QVERIFY(presets == (Presets{{"Bench 2, 40×", {660e-9, 5.5e-6, 40, 1.33}}}));
        QVERIFY(presetsFromJson(presetsToJson(presets)) == presets);
    }

    void savingTakesWhatIsStillBeingTyped() {
        Driver driver;
        driver.openScene();
        auto& field = driver.find<QLineEdit>("magnification");
        field.setFocus();
        field.selectAll();
        QTest::keyClicks(&field, "20");
        const auto file = driver.folder / "work.hololoupe";
        driver.answerFileDialog(file);
        driver.trigger("save");
        QCOMPARE(loadRecipe(file).optics.magnification, 20.0);

        driver.type("index", "1.5");
        driver.answerDialog(
            [](QDialog& dialog) { static_cast<QMessageBox&>(dialog).button(QMessageBox::Save)->click(); });
        driver.window.opener().open(file);
        driver.settle();
        QCOMPARE(driver.recipe().optics.index, 1.5);
    }

    void thePictureAndItsCommandAreCopied() {
        Driver driver;
        driver.openScene();
        driver.type("depth", "1.5 mm");
        driver.press(QKeySequence::Copy);
        QCOMPARE(QApplication::clipboard()->image().size(), QSize(sceneSize.width, sceneSize.height));
        driver.trigger("copyCommand");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "hololoupe-cli render");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "1.5mm");
    }

    void aDepthStackIsExported() {
        Driver driver;
        driver.openScene();
        driver.exportTo(driver.folder / "stack.tif", [&] {
            driver.find<QComboBox>("exportExtent").setCurrentIndex(1);
            driver.find<QSpinBox>("exportPlanes").setValue(11);
        });
        const auto stack = openSource(driver.folder / "stack.tif");
        QCOMPARE(stack->info().frames, 11);
        driver.type("depth", "1.5 mm");
        VERIFY_BELOW(distance(stack->read(3, Channel::Luma).toFloats(), driver.shownValues()), 1e-2);
    }

    void theLayoutAndTheThemeAreRemembered() {
        Driver driver;
        driver.openScene();
        driver.press(Qt::Key_L);
        driver.trigger("lightTheme");
        QVERIFY(QApplication::palette().window().color().lightness() > 200);
        driver.window.close();
        MainWindow next(driver.bench, DisplayPath::Painter);
        next.show();
        QVERIFY(next.findChild<QDockWidget*>("measureDock")->isVisible());
        QVERIFY(next.findChild<QAction*>("lightTheme")->isChecked());
        driver.trigger("lightTheme");
    }

    void itFitsASmallScreenWithEveryPanelOpen() {
        Driver driver;
        driver.openScene();
        for (const Qt::Key key : {Qt::Key_L, Qt::Key_S, Qt::Key_A, Qt::Key_D})
            driver.press(key);
        VERIFY_BELOW(driver.window.minimumSizeHint().width(), 1300);
        VERIFY_BELOW(driver.window.minimumSizeHint().height(), 700);
    }

    void everyShortcutIsListedAndNoneIsUsedTwice() {
        Driver driver;
        driver.trigger("shortcuts");
        std::set<QKeySequence> seen;
        for (const QAction* action : driver.window.findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts())
                QVERIFY2(seen.insert(keys).second, qPrintable(keys.toString()));
            if (!action->shortcut().isEmpty())
                QVERIFY2(!driver.find<QTreeWidget>()
                              .findItems(action->shortcut().toString(), Qt::MatchRecursive, 1)
                              .isEmpty(),
                         qPrintable(action->text()));
        }
        QVERIFY(seen.size() > 25);
    }
};

HOLOLOUPE_SUITE(HabitsTest, "habits")

} // namespace hololoupe::test

#include "habits_test.moc"
