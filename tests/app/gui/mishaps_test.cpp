#include "app/gui/canvas/gl_surface.h"
#include "app/gui/state/qt_text.h"
#include "core/document/recipe_file.h"
#include "core/platform/waiting.h"
#include "tests/app/gui/driver.h"
#include "tests/core/engine/counting_device.h"
#include "tests/support/system.h"

#include <QApplication>
#include <QDir>
#include <QLabel>
#include <fstream>

namespace hololoupe::test {

class MishapsTest : public QObject {
    Q_OBJECT

    /// The CPU under a GPU's name, which fails on demand.
    class FrailDevice final : public CountingDevice {
    public:
        explicit FrailDevice(const std::atomic<const char*>& fault)
            : CountingDevice(openDevice(Backend::Cpu)), fault_(fault) {}
        const DeviceInfo& info() const override { return info_; }
        std::unique_ptr<Memory> allocate(std::size_t bytes) override {
            failIf("out of memory");
            return CountingDevice::allocate(bytes);
        }
        void launch(const Launch& launch) override {
            failIf("launch failure");
            CountingDevice::launch(launch);
        }

    private:
        void failIf(std::string_view fault) const {
            if (fault == fault_.load())
                throw DeviceError("Computing", info_.name, std::string(fault));
        }

        DeviceInfo info_{"opencl", "a frail GPU", true};
        const std::atomic<const char*>& fault_;
    };

    static void addClean(Driver& driver, const ThinObject& object) {
        driver.bench.editor.edit("Clean", [&](Recipe& recipe) {
            recipe.cleans.push_back({object.centre, object.z, 12});
        });
        driver.settle();
    }

private slots:
    void theFirstPictureDoesNotWaitForTheGpu() {
        const std::atomic<const char*> fault = "";
        std::atomic<bool> mayStart = false;
        Driver driver(Backend::Auto, DisplayPath::Painter,
                      [&](Backend backend, const auto&) -> std::shared_ptr<Device> {
                          if (backend == Backend::Cpu)
                              return openDevice(Backend::Cpu);
                          sleepWhileEqual(mayStart, false);
                          return std::make_shared<FrailDevice>(fault);
                      });
        const Renderer& renderer = driver.bench.renderer;
        driver.window.opener().open(
            {}, [&] { return openFile(writeScene(driver.folder / "scene.npy", {sceneDust})); });
        const bool isShown = QTest::qWaitFor([&] { return renderer.activeLayer() != nullptr; });
        const std::string first = renderer.rendering().device.backend;
        mayStart = true;
        wakeSleepersOn(mayStart);
        driver.settle();
        QVERIFY(isShown);
        QCOMPARE(first, "cpu");
        QVERIFY(renderer.rendering().device.isGpu);
    }

    void aLargeFileGivesItsMemoryBack() {
#ifdef _WIN32
        QSKIP("it reads the memory in use from /proc");
#else
        const auto megabytes = [] {
            double all = 0, resident = 0;
            std::ifstream("/proc/self/statm") >> all >> resident;
            return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
        };
        Driver driver(Backend::Cpu, DisplayPath::Painter);
        driver.openScene();
        const double before = megabytes();
        constexpr Size size{5472, 3648};
        driver.open(writeValues(driver.folder / "large.npy", {size, std::vector(size.area(), 100.0f)}));
        driver.bench.viewState.setView(View::Modulus);
        addClean(driver, sceneDust);
        const double during = megabytes();
        QVERIFY(during > before + 800);
        driver.openScene();
        QTRY_VERIFY(megabytes() < before + 100);
        qInfo("%.0f MB before, %.0f MB with the file, and %.0f MB after it", before, during, megabytes());
#endif
    }

    void aFailedDeviceIsNamedAndTheNextCarriesOn() {
        for (const char* cause : {"out of memory", "launch failure", "will not load"}) {
            std::atomic<const char*> fault = "";
            Driver driver(Backend::OpenCl, DisplayPath::Painter,
                          [&](Backend backend, const auto&) -> std::shared_ptr<Device> {
                              if (backend != Backend::Cpu && cause == std::string_view("will not load"))
                                  throw Error("its module will not load");
                              return backend == Backend::Cpu ? openDevice(backend)
                                                             : std::make_shared<FrailDevice>(fault);
                          });
            driver.openScene();
            fault = cause;
            addClean(driver, sceneDust);
            VERIFY_CONTAINS(driver.noticeText(), cause);
            QCOMPARE(driver.bench.renderer.rendering().device.backend, "cpu");
            QCOMPARE(driver.bench.renderer.rendering().recipe.cleans.size(), 1);
            QVERIFY(driver.bench.document.history().canUndo());
        }
    }

    void aFailedDisplayGivesWayToThePainter() {
        if (GlSurface::support() == GlSurface::Support::None)
            QSKIP("this display has no OpenGL");
        Driver driver;
        driver.openScene();
        emit driver.canvas().findChild<GlSurface*>()->failed("the OpenGL context was lost");
        QTRY_COMPARE(driver.window.stage().path(), DisplayPath::Painter);
        VERIFY_CONTAINS(driver.noticeText(), "context was lost");
        QVERIFY(!driver.shownValues().empty());
    }

    void unsavedEditsSurviveACrashAndNothingElse() {
        const ScratchFolder folder;
        const auto scene = writeScene(folder / "scene.npy", {sceneDust});
        const QDir copies(toText(Recovery::folder()), "*.hololoupe");
        {
            Driver driver;
            driver.open(scene);
            addClean(driver, sceneDust);
            QTRY_COMPARE(copies.entryList(QDir::Files).size(), 1);
            QVERIFY(!Recovery(driver.bench.document, driver.bench.notices).newestOrphan());
            // What a killed process leaves is its copy, with no live lock.
            QFile::copy(copies.entryInfoList(QDir::Files).front().filePath(),
                        copies.filePath("dead.hololoupe"));
        }
        QCOMPARE(copies.entryList(QDir::Files), {"dead.hololoupe"});
        Driver driver;
        driver.openScene();
        driver.act("recovery");
        QCOMPARE(driver.recipe().input.filename(), scene.filename());
        QVERIFY(driver.recipe().cleans.size() == 1 && driver.bench.document.isModified());
        driver.bench.document.saveAs(folder / "saved.hololoupe");
        QVERIFY(copies.entryList(QDir::Files).isEmpty());

        QFile::copy(toText(folder / "saved.hololoupe"), copies.filePath("unwanted.hololoupe"));
        driver.openScene();
        driver.bench.notices.dismiss("recovery");
        QVERIFY(!driver.bench.recovery.newestOrphan() && copies.exists("unwanted.hololoupe.declined"));
    }

    void aMissingOrChangedRecordingCanBePointedTo() {
        Driver driver;
        driver.openScene();
        addClean(driver, sceneDust);
        driver.bench.document.saveAs(driver.folder / "r.hololoupe");
        rename(driver.folder / "scene.npy", driver.folder / "moved.npy");
        const auto findAgain = [&](const QString& topic, const char* words) {
            driver.bench.document.markUnmodified();
            driver.window.opener().open(driver.folder / "r.hololoupe");
            driver.settle();
            VERIFY_CONTAINS(driver.noticeText(), words);
            driver.answerFileDialog(driver.folder / "moved.npy");
            driver.act(topic);
            QCOMPARE(driver.recipe().input.filename(), "moved.npy");
            QVERIFY(driver.recipe().cleans.size() == 1 && !driver.noticeText().contains(words));
        };
        findAgain("failure", "is missing");
        writeScene(driver.folder / "scene.npy", {sceneCell});
        findAgain("recording-changed", "has changed");
    }

    void aMovedSequenceCanBePointedTo() {
        Driver driver;
        create_directory(driver.folder / "run");
        for (const char* name : {"run/img1.npy", "run/img2.npy"})
            writeScene(driver.folder / name, {sceneDust});
        saveRecipe(openFile(driver.folder / "run/img*.npy").recipe, driver.folder / "r.hololoupe");
        rename(driver.folder / "run", driver.folder / "moved");
        driver.window.opener().open(driver.folder / "r.hololoupe");
        driver.settle();
        VERIFY_CONTAINS(driver.noticeText(), "is missing");
        driver.answerFileDialog(driver.folder / "moved");
        driver.act("failure");
        QCOMPARE(driver.recipe().input, driver.folder / "moved/img*.npy");
        QCOMPARE(driver.bench.document.frameCount(), 2);
    }

    void aRenamedFolderCanBePointedToAndBringsTheBackgroundInIt() {
        Driver driver;
        const std::filesystem::path run = driver.folder / "run_0.5ms", moved = driver.folder / "moved_0.5ms";
        create_directories(run / "empty");
        for (const char* name : {"img1.npy", "img2.npy", "empty/mean.npy"})
            writeScene(run / name, {});
        Recipe recipe = openFile(run).recipe;
        recipe.background = Background::from(run / "empty/mean.npy");
        saveRecipe(recipe, driver.folder / "r.hololoupe");
        rename(run, moved);
        driver.window.opener().open(driver.folder / "r.hololoupe");
        driver.settle();
        driver.answerFileDialog(moved);
        driver.act("failure");
        QCOMPARE(driver.recipe().input, moved);
        QCOMPARE(driver.recipe().background.file, moved / "empty/mean.npy");
    }

    void aLostBackgroundAndDarkFrameCanBeChosenAgainAndAChangeIsTold() {
        Driver driver;
        driver.openScene();
        Recipe recipe = driver.recipe();
        recipe.background = Background::from(driver.folder / "lost.npy");
        recipe.dark = driver.folder / "lost-dark.npy";
        recipe.cleans.push_back({sceneDust.centre, sceneDust.z, 12});
        saveRecipe(recipe, driver.folder / "r.hololoupe");
        driver.bench.document.markUnmodified();
        driver.window.opener().open(driver.folder / "r.hololoupe");
        QTRY_COMPARE(driver.recipe().cleans.size(), 1);
        QTRY_VERIFY(driver.noticeText().contains("Choose the dark frame again"));

        const auto found = writeScene(driver.folder / "found.npy", {});
        driver.bench.editor.setBackground(Background::from(found));
        QTRY_COMPARE(driver.recipe().background.file, found);
        driver.bench.editor.editInputs("Dark", [](Recipe& edited) { edited.dark.clear(); });
        driver.settle();
        QCOMPARE(driver.bench.renderer.rendering().recipe.background.file, found);

        driver.bench.document.saveAs(driver.folder / "r.hololoupe");
        writeScene(found, {sceneCell});
        driver.open(driver.folder / "r.hololoupe");
        VERIFY_CONTAINS(driver.noticeText(), "found.npy has changed");
        driver.bench.editor.setBackground({});
        QTRY_VERIFY(!driver.noticeText().contains("found.npy"));
    }

    void aNameNeverBecomesRichText() {
        Driver driver;
        driver.open(driver.folder.write("<b>broken<img src=x>.npy", "not a hologram"));
        int showing = 0;
        for (const QLabel* label : driver.window.findChildren<QLabel*>()) {
            showing += label->text().contains("<img");
            QVERIFY(!label->text().contains("<img") || label->textFormat() == Qt::PlainText);
        }
        QVERIFY(showing > 0);
    }
};

HOLOLOUPE_SUITE(MishapsTest, "mishaps")

} // namespace hololoupe::test

#include "mishaps_test.moc"
