#include "core/document/recipe_file.h"
#include "core/film/fingerprint.h"
#include "tests/app/cli/sandbox.h"
#include "tests/support/scenes.h"
#include "tests/support/system.h"

#include <QElapsedTimer>
#include <QThread>
#include <random>

namespace hololoupe::test {

class CliMishapsTest : public QObject {
    Q_OBJECT

private slots:
    void aKillAtAnyMomentLeavesTheOldFileOrTheNew() {
        Sandbox sandbox;
        sandbox.save("long.npy", std::vector(40, uniformImage(7, {256, 256})));
        const QString command = "render long.npy --view raw --backend cpu -o out.tif";
        QElapsedTimer clock;
        clock.start();
        VERIFY_DONE(sandbox.run(command));
        const qint64 microseconds = clock.nsecsElapsed() / 1000;
        const std::string whole = contentsOf(sandbox / "out.tif");
        std::mt19937 random(1);
        int interrupted = 0;
        for (int trial = 0; trial < 100; ++trial) {
            sandbox.write("out.tif", "earlier");
            sandbox.start(command);
            QThread::usleep(random() % microseconds);
            sandbox.process().kill();
            sandbox.finish();
            const std::string left = contentsOf(sandbox / "out.tif");
            QVERIFY(left == "earlier" || left == whole);
            interrupted += left == "earlier";
        }
        QVERIFY(interrupted > 0);
    }

    void aKilledLocateResumesToTheSameTable() {
        Sandbox sandbox;
        std::vector<Image> frames;
        frames.reserve(12);
        for (int frame = 0; frame < 12; ++frame)
            frames.push_back(
                *waveBehind({{{40.0 + 4 * frame, 60}, 10e-6, 4, 0.2 + 0.03 * frame}}, {128, 128}, microscope)
                     .intensity()
                     .realImage());
        sandbox.save("specks.npy", frames);
        const QString command =
            "locate specks.npy --wavelength 660nm --pixel 5.5um --magnification 40 --index 1.33 --z-range "
            "0um:30um "
            "--planes 400 --method threshold --sigmas 4 --fixed-threshold --backend cpu -o ";
        VERIFY_DONE(sandbox.run(command + "whole.csv"));
        const auto journalLines = [&] {
            for (const auto& [name, contents] : sandbox.files())
                if (name.starts_with(".hololoupe-journal"))
                    return std::ranges::count(contents, '\n');
            return std::ptrdiff_t{0};
        };
        sandbox.start(command + "resumed.csv");
        QVERIFY(QTest::qWaitFor([&] { return journalLines() > 3; }, 60'000));
        sandbox.process().kill();
        sandbox.finish();
        QVERIFY(!exists(sandbox / "resumed.csv"));
        VERIFY_CONTAINS(sandbox.run(command + "resumed.csv").errors, "Going on after");
        QVERIFY(std::ranges::count(contentsOf(sandbox / "whole.csv"), '\n') > 12);
        QCOMPARE(contentsOf(sandbox / "resumed.csv"), contentsOf(sandbox / "whole.csv"));
        QCOMPARE(journalLines(), 0);
    }

    void aRecipeMovesWithItsDataAndNoticesAChange() {
        Sandbox sandbox;
        VERIFY_DONE(sandbox.render("--save-recipe r.hololoupe"));
        const std::filesystem::path moved = sandbox / "\u00e9t\u00e9 \u043e\u043f\u044b\u0442";
        create_directory(moved);
        for (const char* name : {"in.npy", "r.hololoupe"})
            rename(sandbox / name, moved / name);
        const QString command =
            QString("render \"%1\" --backend cpu -o again.npy").arg((moved / "r.hololoupe").string().c_str());
        QCOMPARE(sandbox.run(command).errors, "");
        QCOMPARE(sandbox.values("again.npy"), sandbox.values("out.npy"));
        sandbox.save((moved / "in.npy").string(), {uniformImage(3)});
        VERIFY_CONTAINS(sandbox.run(command).errors, "has changed");
    }

    void aRecordingThatIsPointedToIsCheckedAndBringsItsBackground() {
        Sandbox sandbox;
        sandbox.save("empty.npy", {uniformImage(90)});
        VERIFY_DONE(sandbox.render("--background empty.npy --save-recipe r.hololoupe"));
        const auto errorsWith = [&](const QString& input) {
            return sandbox.run("render --recipe r.hololoupe --backend cpu -o again.npy " + input).errors;
        };
        create_directory(sandbox / "other");
        sandbox.save("other/in.npy", {uniformImage(3)});
        QCOMPARE(errorsWith("other/in.npy"), ""); // A recipe may serve any number of recordings.

        create_directory(sandbox / "moved");
        for (const char* name : {"in.npy", "empty.npy"})
            rename(sandbox / name, sandbox / "moved" / name);
        QCOMPARE(errorsWith("moved/in.npy"), "");
        QCOMPARE(sandbox.values("again.npy"), sandbox.values("out.npy"));
        sandbox.save("moved/in.npy", {uniformImage(3)});
        // Another recording's neighbour is not taken for the background.
        VERIFY_CONTAINS(errorsWith("moved/in.npy"), "has changed");
        VERIFY_CONTAINS(errorsWith("moved/in.npy"), "Choose the background again");

        for (const char* name : {"in.npy", "empty.npy"})
            rename(sandbox / "moved" / name, sandbox / name);
        VERIFY_CONTAINS(errorsWith("in.npy"), "has changed");
    }

    void aSequenceElsewhereIsAnotherRecordingUntilItsOwnIsGone() {
        Sandbox sandbox;
        for (const char* folder : {"first", "second"})
            create_directory(sandbox / folder);
        sandbox.save("first/img1.npy", {uniformImage(5)});
        sandbox.save("second/img1.npy", {uniformImage(6)});
        const QString render = "render --view raw --backend cpu -o out.npy ";
        VERIFY_DONE(sandbox.run(render + "first/img*.npy --save-recipe r.hololoupe"));
        QCOMPARE(sandbox.run(render + "second/img*.npy --recipe r.hololoupe").errors, "");
        remove_all(sandbox / "first");
        VERIFY_CONTAINS(sandbox.run(render + "r.hololoupe").errors, "If it has moved");
        VERIFY_CONTAINS(sandbox.run(render + "second/img*.npy --recipe r.hololoupe").errors, "has changed");
    }

    void anExportAmongTheFramesIsNoChangeAndHidesNone() {
        Sandbox sandbox;
        create_directory(sandbox / "frames");
        for (const char* name : {"frames/img1.npy", "frames/img2.npy"})
            sandbox.save(name, {uniformImage(5)});
        const auto errorsOf = [&](const QString& arguments) {
            return sandbox.run("render --view raw --backend cpu " + arguments).errors;
        };
        QCOMPARE(errorsOf("frames --save-recipe before.hololoupe -o out.npy"), "");
        QCOMPARE(errorsOf("in.npy -o frames/figure.png"), "");
        QCOMPARE(errorsOf("before.hololoupe --save-recipe after.hololoupe -o out.npy"), "");

        // The first recipes took their fingerprint from whichever image came first.
        QJsonObject stored{{"format", "hololoupe-recipe"}, {"version", 1}, {"input", "frames"}};
        stored["fingerprint"] = QString::fromStdString(fingerprintOf(sandbox / "frames/figure.png"));
        sandbox.write("stored.hololoupe", QJsonDocument(stored).toJson().toStdString());
        QCOMPARE(errorsOf("stored.hololoupe -o out.npy"), "");

        sandbox.save("frames/img1.npy", {uniformImage(6)});
        VERIFY_CONTAINS(errorsOf("after.hololoupe -o out.npy"), "has changed");
        create_directory(sandbox / "moved");
        rename(sandbox / "frames", sandbox / "moved/frames");
        VERIFY_CONTAINS(errorsOf("moved/frames/ --recipe after.hololoupe -o out.npy"), "has changed");
    }

    void aChangedBackgroundOrDarkFrameIsNamedUnlessItIsReplaced() {
        Sandbox sandbox;
        sandbox.save("empty.npy", {uniformImage(90)});
        sandbox.save("dark.npy", {uniformImage(2)});
        VERIFY_DONE(sandbox.render("--background empty.npy --dark dark.npy --save-recipe r.hololoupe"));
        const QString again = "render --backend cpu -o again.npy ";
        QCOMPARE(sandbox.run(again + "r.hololoupe").errors, "");
        sandbox.save("empty.npy", {uniformImage(80)});
        for (const char* recipe : {"r.hololoupe", "out.npy.hololoupe"})
            VERIFY_CONTAINS(sandbox.run(again + recipe).errors, "empty.npy has changed");
        QCOMPARE(sandbox.run(again + "r.hololoupe --background none").errors, "");
        sandbox.save("dark.npy", {uniformImage(1)});
        VERIFY_CONTAINS(sandbox.run(again + "r.hololoupe").errors, "dark.npy has changed");
    }

    void aFilmMayGainFilesButNotLoseThem() {
        Sandbox sandbox;
        create_directory(sandbox / "run");
        for (const char* name : {"run/img1.npy", "run/img2.npy", "run/img3.npy"})
            sandbox.save(name, {uniformImage(5)});
        const auto errorsOf = [&](const QString& arguments) {
            return sandbox.run("render --view raw --backend cpu -o out.npy " + arguments).errors;
        };
        QCOMPARE(errorsOf("run --save-recipe folder.hololoupe"), "");
        QCOMPARE(errorsOf("run/img1.npy run/img2.npy --save-recipe files.hololoupe"), "");
        QCOMPARE(errorsOf("run/img1.npy --recipe files.hololoupe"), "");
        sandbox.save("run/img4.npy", {uniformImage(5)});
        QCOMPARE(errorsOf("folder.hololoupe"), "");
        for (const char* name : {"run/img3.npy", "run/img4.npy"})
            remove(sandbox / name);
        VERIFY_CONTAINS(errorsOf("folder.hololoupe"), "has changed from 3 files to 2");
        rename(sandbox / "run/img2.npy", sandbox / "aside.npy");
        VERIFY_CONTAINS(errorsOf("files.hololoupe --frames 0:1"), "from 2 files to 1");
        rename(sandbox / "aside.npy", sandbox / "run/img2.npy");

        rename(sandbox / "run", sandbox / "moved");
        create_directory(sandbox / "run");
        VERIFY_CONTAINS(errorsOf("folder.hololoupe"), "If it has moved");
        VERIFY_CONTAINS(errorsOf("files.hololoupe"), "all its files");
        VERIFY_CONTAINS(errorsOf("moved/img1.npy --recipe files.hololoupe"), "has changed");
        QCOMPARE(errorsOf("moved/img1.npy moved/img2.npy --recipe files.hololoupe"), "");
    }

    void aNewerRecipeIsNotOverwritten() {
        Sandbox sandbox;
        const std::string newer = R"({"format": "hololoupe-recipe", "version": 99})";
        sandbox.write("new.hololoupe", newer);
        VERIFY_CONTAINS(sandbox.render("--save-recipe new.hololoupe").errors, "from a newer HoloLoupe");
        VERIFY_CONTAINS(messageOf([&] { saveRecipe({}, sandbox / "new.hololoupe"); }),
                        "from a newer HoloLoupe");
        QCOMPARE(contentsOf(sandbox / "new.hololoupe"), newer);
        sandbox.write("out.npy.hololoupe", newer);
        VERIFY_CONTAINS(sandbox.render("").errors, "from a newer HoloLoupe");
        QCOMPARE(contentsOf(sandbox / "out.npy.hololoupe"), newer);
        QVERIFY(!exists(sandbox / "out.npy"));
    }

    void anImageTooLargeIsRefusedWithWhatItNeeds() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        QSKIP("a sanitizer cannot start under a cap on the address space");
#elif defined(_WIN32)
        QSKIP("Windows has no cap on the address space");
#else
        Sandbox sandbox;
        sandbox.write("large.pgm", "P5 9000 9000 255\n");
        resize_file(sandbox / "large.pgm", 17 + 9000 * 9000);
        sandbox.process().setChildProcessModifier([] {
            const rlimit limit{std::size_t{2} << 30, std::size_t{2} << 30};
            setrlimit(RLIMIT_AS, &limit);
        });
        VERIFY_CONTAINS(
            sandbox.run("render large.pgm --wavelength 532nm --pixel 2.2um --z 1mm --backend cpu -o out.npy")
                .errors,
            "MB, and it has 2048 MB");
#endif
    }
};

HOLOLOUPE_SUITE(CliMishapsTest, "cli_mishaps")

} // namespace hololoupe::test

#include "cli_mishaps_test.moc"
