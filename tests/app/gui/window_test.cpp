#include "core/film/fingerprint.h"
// The main job from end to end: open, refocus, clean, export, save.
#include "app/gui/state/qt_text.h"
#include "tests/app/gui/driver.h"
#include "tests/support/backend_suite.h"

#include <QComboBox>
#include <QLabel>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QRadioButton>
#include <QSlider>
#include <QToolButton>

#include <random>
#include <set>

namespace hololoupe::test {

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void opensOnTheSampleWithEveryViewVisible() {
        Driver driver;
        driver.trigger("openSample");
        QCOMPARE(driver.noticeText(), "");
        for (const char* view : {"modulus", "hologram", "intensity", "phase", "spectrum"}) {
            driver.trigger(view);
            const QImage screen = driver.drawn();
            std::set<int> greys;
            for (int x = screen.width() / 4; x < screen.width() * 3 / 4; ++x)
                greys.insert(qGray(screen.pixel(x, screen.height() / 2)));
            QVERIFY2(greys.size() > 12, view);
        }
    }

    void aPlainImageAsksForItsOpticsAndThenRefocuses() {
        Driver driver;
        driver.answerFileDialog(writeScene(driver.folder / "mine.npy", {sceneDust}));
        driver.trigger("open");
        VERIFY_CONTAINS(driver.noticeText(), "wavelength");
        QVERIFY(!driver.recipe().optics.known());

        driver.type("wavelength", "0,532 µm");
        driver.type("pixel", "4.4");
        driver.type("magnification", "2");
        driver.type("index", "1,0");
        QVERIFY(driver.recipe().optics == (Optics{532e-9, 4.4e-6, 2, 1}));
        QCOMPARE(driver.noticeText(), "");
        driver.type("depth", "1.5mm");
        VERIFY_BELOW(driver.valueAt(sceneDust.centre), 0.35);

        driver.type("wavelength", "green");
        QCOMPARE(driver.recipe().optics.wavelength, 532e-9);
        driver.type("wavelength", "532 µm");
        QCOMPARE(driver.recipe().optics.wavelength, 532e-9);
    }

    void theSliderBringsEachObjectIntoFocus() {
        Driver driver;
        driver.openScene();
        auto& slider = driver.find<QSlider>("depthSlider");
        const auto at = [&](double fraction) {
            return QPoint(qRound(slider.width() * fraction), slider.height() / 2);
        };
        QTest::mouseClick(&slider, Qt::LeftButton, {},
                          at(DepthScale(labOptics, {0, 5e-3}).fractionAt(sceneDust.z)));
        driver.settle();
        VERIFY_BELOW(std::abs(driver.recipe().z - sceneDust.z), 0.08e-3);
        VERIFY_BELOW(driver.valueAt(sceneDust.centre), 0.4);

        driver.hover(sceneDust.centre);
        const QString probe = driver.find<QLabel>("probe").text();
        const QPoint pixel = driver.window.stage().probe()->pixel;
        VERIFY_CONTAINS(probe, QString("x %1, y %2").arg(pixel.x()).arg(pixel.y()));
        VERIFY_CONTAINS(probe, QString::number(driver.valueAt({1.0 * pixel.x(), 1.0 * pixel.y()}), 'g', 5));
        VERIFY_CONTAINS(driver.find<QLabel>("frameTime").text(), "ms");
    }

    void aClickCleansTheObjectAtEveryDepthAndUndoBringsItBack() {
        Driver driver;
        driver.open(writeScene(driver.folder / "without.npy", {sceneCell}));
        driver.type("depth", "2.6 mm");
        const std::vector<float> wanted = driver.shownValues();
        driver.openScene();
        driver.type("depth", "2.6 mm");
        const std::vector<float> before = driver.shownValues();

        driver.type("depth", "1.5 mm");
        driver.press(Qt::Key_C);
        const QImage plain = driver.canvas().grab().toImage();
        driver.hover(sceneDust.centre);
        QVERIFY2(driver.canvas().grab().toImage() != plain, "the tool's circle is not drawn");
        driver.click(sceneDust.centre, Qt::ControlModifier);
        driver.type("depth", "2.6 mm");
        const std::vector<float> after = driver.shownValues();
        VERIFY_BELOW(distance(after, wanted), 0.2 * distance(before, wanted));
        QVERIFY(driver.window.isWindowModified());

        driver.press(QKeySequence::Undo);
        QCOMPARE(driver.shownValues(), before);
        driver.press(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
        QCOMPARE(driver.shownValues(), after);
    }

    void aBackgroundIsDividedOutAndAWrongOneIsRefused() {
        Driver driver;
        driver.openScene();
        const auto choose = [&driver] {
            auto& field = driver.find<QComboBox>("background");
            emit field.activated(field.findText("A file…"));
        };
        driver.answerFileDialog(writeValues(driver.folder / "small.npy", {{2, 2}, std::vector<float>(4, 1)}));
        choose();
        driver.settle();
        VERIFY_CONTAINS(driver.noticeText(), "small.npy");
        QVERIFY(driver.recipe().background.file.empty());

        driver.answerFileDialog(driver.recipe().input);
        choose();
        driver.settle();
        VERIFY_BELOW(std::abs(driver.valueAt(sceneDust.centre) - 1), 1e-4);

        // The same name, with new pixels behind it.
        const auto level = driver.folder / "level.npy";
        for (const float counts : {125.0f, 115.0f}) {
            driver.answerFileDialog(
                writeValues(level, {sceneSize, std::vector<float>(sceneSize.area(), counts)}));
            choose();
            driver.settle();
            VERIFY_BELOW(std::abs(driver.valueAt({5, 5}) * counts - 120), 4);
        }
    }

    void aBadFileLeavesTheDocumentAlone() {
        Driver driver;
        driver.openScene();
        driver.type("index", "1.2");
        const Recipe recipe = driver.recipe();
        const std::vector<float> values = driver.shownValues();
        driver.answerDialog(
            [](QDialog& dialog) { static_cast<QMessageBox&>(dialog).button(QMessageBox::Discard)->click(); });
        driver.window.opener().open(driver.folder.write("<b>broken.png", "\x89PNG\r\n\x1a\n and no more"));
        driver.settle();
        VERIFY_CONTAINS(driver.noticeText(), "<b>broken.png");
        QVERIFY(driver.recipe() == recipe);
        QCOMPARE(driver.shownValues(), values);
    }

    void exportsEqualTheCommandLinesAndTheRecipeReopens() {
        Driver driver;
        driver.openScene();
        driver.type("depth", "1.5 mm");
        driver.press(Qt::Key_C);
        driver.click(sceneDust.centre, Qt::ControlModifier);
        driver.trigger("phase");
        driver.answerFileDialog(driver.folder / "work");
        driver.trigger("save");
        QVERIFY(!driver.window.isWindowModified());

        for (const std::string extension : {".png", ".tif", ".npy"}) {
            const auto ours = driver.folder / ("window" + extension),
                       theirs = driver.folder / ("command" + extension);
            driver.exportTo(ours);
            QCOMPARE(QProcess::execute(QCoreApplication::applicationDirPath() + "/hololoupe-cli",
                                       {"render", toText(driver.folder / "work.hololoupe"), "--backend",
                                        "cpu", "--view", "phase", "--scale-bar", "--colour-bar", "--overlay",
                                        "cleans", "-o", toText(theirs)}),
                     0);
            QVERIFY2(contentsOf(ours) == contentsOf(theirs), extension.c_str());
        }

        const Recipe saved = asStored(driver.recipe());
        const std::vector<float> values = driver.shownValues();
        driver.trigger("openSample");
        driver.window.opener().open(driver.folder / "work.hololoupe");
        driver.settle();
        QVERIFY(asStored(driver.recipe()) == saved);
        QCOMPARE(driver.shownValues(), values);
    }

    void closingAsksAboutUnsavedEdits() {
        Driver driver;
        driver.openScene();
        driver.type("index", "1.2");
        for (const auto button : {QMessageBox::Cancel, QMessageBox::Discard}) {
            driver.answerDialog(
                [=](QDialog& dialog) { static_cast<QMessageBox&>(dialog).button(button)->click(); });
            QCOMPARE(driver.window.close(), button == QMessageBox::Discard);
        }
    }

    void theDevicesDialogSwitchesOrExplains() {
        Driver driver;
        driver.openScene();
        driver.type("depth", "1.5 mm");
        const std::vector<float> onCpu = driver.shownValues();
        driver.trigger("devices");
        QString notes;
        for (const QLabel* label : driver.find<QDialog>().findChildren<QLabel*>())
            notes += label->text();
        for (const Backend backend : realBackends) {
            const Survey found = survey(backend);
            const QString name = QString::fromStdString(nameOf(backend));
            QCOMPARE(driver.find<QRadioButton>(name).isEnabled(), !found.devices.empty());
            VERIFY_CONTAINS(notes, QString::fromStdString(found.advice));
            if (found.devices.empty())
                continue;
            driver.find<QRadioButton>(name).click();
            driver.settle();
            QVERIFY(driver.find<QToolButton>("device").text().startsWith(name, Qt::CaseInsensitive));
            VERIFY_BELOW(distance(driver.shownValues(), onCpu) / std::sqrt(sceneSize.area()), 1e-4);
        }
    }

    void survivesOpeningSwitchingAndClosingDuringWork() {
        const ScratchFolder folder;
        const std::array files{writeScene(folder / "a.npy", {sceneDust}),
                               writeValues(folder / "b.npy", {{50, 70}, std::vector<float>(3500, 2)})};
        std::mt19937 random(3);
        for (int window = 0; window < 10; ++window) {
            Driver driver;
            driver.open(files[0]);
            for (int cycle = 0; cycle < 20; ++cycle) {
                driver.bench.document.setDepth(1e-5 * (random() % 100));
                driver.window.opener().open(files[cycle % 2]);
                driver.bench.switchBackend(Backend::Cpu);
                QTest::qWait(static_cast<int>(random() % 8));
            }
            if (window % 2 == 0) {
                driver.settle();
                QCOMPARE(driver.shownValues().size(), 3500U);
            }
        }
    }
};

HOLOLOUPE_SUITE(WindowTest, "window")

} // namespace hololoupe::test

#include "window_test.moc"
