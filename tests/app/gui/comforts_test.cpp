// What keeps the window out of the way of the work.
#include "app/gui/state/preferences.h"
#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/notice_stack.h"
#include "core/formats/tables/read_table.h"
#include "tests/app/gui/driver.h"
#include "tests/support/suite.h"

#include <QtWidgets>

namespace hololoupe::test {

class ComfortsTest : public QObject {
    Q_OBJECT

    static void openFilm(Driver& driver) {
        create_directory(driver.folder / "film");
        for (int frame = 0; frame < 3; ++frame)
            writeScene(driver.folder / fmt::format("film/{}.npy", frame), {sceneDust});
        driver.open(driver.folder / "film");
    }

private slots:
    void aRecordingOpensWithTheDocumentBesideIt() {
        Driver driver;
        driver.openScene();
        driver.bench.editor.addRegions({}, {Roi::around({5, 5, 20, 20})});
        driver.answerFileDialog(driver.folder / "scene.hololoupe");
        driver.trigger("save");
        driver.window.opener().open(driver.folder / "scene.npy");
        driver.settle();
        QCOMPARE(driver.recipe().regions.size(), 1U);
        VERIFY_CONTAINS(driver.noticeText(), "opened from scene.hololoupe");
        driver.act("document-beside");
        QVERIFY(driver.recipe().regions.empty());

        driver.folder.write("scene.hololoupe", "{\"hololoupe\": ");
        driver.window.opener().open(driver.folder / "scene.npy");
        driver.settle();
        VERIFY_CONTAINS(driver.noticeText(), "beside this recording could not be opened");
    }

    void aDamagedDocumentLeavesTheOpenOneAlone() {
        Driver driver;
        driver.openScene();
        driver.trigger("locateFrame");
        driver.bench.document.saveAs(driver.folder / "good.hololoupe");
        std::string text = contentsOf(driver.folder / "good.hololoupe");
        text.replace(text.size() - 60, 4, "AbCd");
        driver.window.opener().open(driver.folder.write("bad.hololoupe", text));
        driver.settle();
        VERIFY_CONTAINS(driver.noticeText(), "damaged");
        QCOMPARE(driver.bench.document.recipeFile(), driver.folder / "good.hololoupe");
        QVERIFY(!driver.bench.particles.detections().empty());
    }

    void aNoticeNeitherCoversNorMovesThePicture() {
        Driver driver;
        driver.openScene();
        const auto onScreen = [](const QWidget& widget) {
            return QRect(widget.mapToGlobal(QPoint()), widget.size());
        };
        const QRect before = onScreen(driver.canvas());
        driver.bench.notices.fail("Something has gone wrong.");
        driver.settle();
        QCOMPARE(onScreen(driver.canvas()), before);
        for (int turn = 0; turn < 2; ++turn) {
            const auto& notices = driver.find<NoticeStack>();
            QVERIFY(notices.isVisible() && notices.height() > 10);
            QVERIFY(!onScreen(notices).intersects(onScreen(driver.canvas())));
            driver.press(Qt::Key_F9);
        }
    }

    void eachDockIsUsableAndSaysHowToFillIt() {
        Driver driver;
        driver.openScene();
        driver.window.resize(1366, 740);
        for (const char* name : {"objectsDock", "measureDock", "particlesDock"}) {
            auto& dock = driver.find<QDockWidget>(name);
            dock.toggleViewAction()->trigger();
            driver.settle();
            const int dockHeight = dock.widget()->height(), pictureHeight = driver.canvas().height();
            QVERIFY2(dockHeight > 150 && pictureHeight > 250,
                     qPrintable(QString("%1 has %2 pixels, and the picture %3")
                                    .arg(name)
                                    .arg(dockHeight)
                                    .arg(pictureHeight)));
            const auto* hint =
                qobject_cast<QLabel*>(qobject_cast<QStackedWidget*>(dock.widget())->currentWidget());
            QVERIFY(hint && hint->isVisible() && !hint->text().isEmpty());
        }
    }

    void aFoldedFilterSaysThatItIsOn() {
        Driver driver;
        driver.openScene();
        const QToolButton* title = driver.find<QWidget>("filter").findChild<QToolButton*>();
        QCOMPARE(title->text(), "Filter");
        driver.find<QCheckBox>("bandPass").click();
        QVERIFY(title->text().endsWith(" on"));
    }

    void aTimeLapsePlaysAtAWatchableRate() {
        Driver driver;
        openFilm(driver);
        driver.type("recordedRate", "1/60");
        QCOMPARE(driver.bench.player.rate(), 10.0);
        driver.press(Qt::Key_End);
        QCOMPARE(driver.find<QLabel>("frameTimeStamp").text(), "120 s, 1 frame every 60 s");
    }

    void anUndoneMagnificationIsNotOffered() {
        Driver driver;
        driver.openScene();
        driver.type("magnification", "40");
        driver.press(QKeySequence::Undo);
        QCOMPARE(preferences::lastOptics().value().magnification, 1.0);
    }

    void theClipboardAndAnExportHoldAllThatIsShown() {
        Driver driver;
        driver.openScene();
        driver.type("depth", "1.5 mm");
        driver.bench.editor.addRegions({}, {Roi::around({200, 100, 80, 60})});
        driver.press(Qt::Key_D);
        driver.trigger("copyImage");
        const QImage copied = QApplication::clipboard()->image().convertToFormat(QImage::Format_RGB32);
        QVERIFY(copied.width() > 2 * sceneSize.width);
        const QColor edge = copied.pixelColor(200, 130);
        QVERIFY(edge.red() > edge.blue() + 60);
        create_directory(driver.folder / "figures");
        driver.exportTo(driver.folder / "figures/both.png", [&] {
            driver.settle();
            QVERIFY(!driver.find<QLabel>("exportPreview").pixmap().isNull());
        });
        QCOMPARE(QImage(toText(driver.folder / "figures/both.png")).convertToFormat(QImage::Format_RGB32),
                 copied);
        QCOMPARE(toPath(preferences::exportFolder()), driver.folder / "figures");
        driver.exportTo(driver.folder / "wide.png", [&] {
            driver.find<QCheckBox>("ownPixels").click();
            driver.find<QSpinBox>("pageWidth").setValue(127);
        });
        QCOMPARE(QImage(toText(driver.folder / "wide.png")).width(), 1500);
    }

    void everyPlotIsExported() {
        Driver driver;
        driver.openScene();
        driver.doubleClick(sceneDust.centre);
        driver.exportPlot("focusCurve", driver.folder / "focus.csv");
        QCOMPARE(readTable(driver.folder / "focus.csv").rowCount(),
                 driver.bench.viewState.focus().value().curve.size());
        driver.exportPlot("histogram", driver.folder / "values.svg");
        VERIFY_CONTAINS(contentsOf(driver.folder / "values.svg").c_str(), ">Pixels<");
        driver.exportPlot("histogram", driver.folder / "values.png");
        QCOMPARE(QImage(toText(driver.folder / "values.png")).width(), Page{columnMillimetres}.dots());
    }

    void aBatchListsWhatFailedAndDoesOnlyWhatIsMissing() {
        Driver driver;
        openFilm(driver);
        driver.folder.write("film/broken.npy", "no hologram");
        driver.trigger("batch");
        driver.answerFileDialog(driver.folder / "film");
        driver.find<QToolButton>("batchChooseFolder").click();
        driver.find<QComboBox>("batchJob").setCurrentText("Find the focus");
        driver.find<QLineEdit>("batchFolder").setText(toText(driver.folder / "out"));
        for (const char* outcome :
             {"3 done, 0 done before and 1 failed", "0 done, 3 done before and 1 failed"}) {
            driver.find<QPushButton>("batchStart").click();
            driver.settle();
            VERIFY_CONTAINS(driver.find<QLabel>("batchStatus").text(), outcome);
        }
        VERIFY_CONTAINS(driver.find<QTreeWidget>("batchList").topLevelItem(3)->text(1), "Failed");
        const Table table = readTable(driver.folder / "out/focus.csv");
        QCOMPARE(table["file"].textAt(2), "2.npy");
        VERIFY_BELOW(std::abs(table["z_um"].numbers().at(2) / 1500 - 1), 0.06);
    }

    void aCommandIsFoundByItsWords() {
        Driver driver;
        driver.openScene();
        driver.press(Qt::CTRL | Qt::Key_K);
        driver.type("commandWords", "view spectr");
        QCOMPARE(driver.bench.viewState.view(), View::Spectrum);
    }

    void helpOpensTheManual() {
        Driver driver;
        driver.trigger("tutorial");
        VERIFY_CONTAINS(driver.find<QTextBrowser>("manualPages").toPlainText(), "Move through the depth");
    }

    void onlyWhatSuitsTheHologramIsShown() {
        Driver driver;
        driver.openScene();
        QVERIFY(driver.find<QAction>("particles").isVisible());
        QVERIFY(!driver.find<QAction>("mend").isVisible() &&
                !driver.find<QAction>("measureFilm").isVisible());
        driver.window.opener().open(sampleRecipe().replace_filename("off-axis.hololoupe"));
        driver.settle();
        QVERIFY(!driver.find<QAction>("particles").isVisible());
    }
};

HOLOLOUPE_SUITE(ComfortsTest, "comforts")

} // namespace hololoupe::test

#include "comforts_test.moc"
