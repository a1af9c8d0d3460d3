#include "tests/app/cli/sandbox.h"
#include "tests/support/scenes.h"
#include "tests/support/system.h"

namespace hololoupe::test {

class CliKeepingTest : public QObject {
    Q_OBJECT

    static constexpr const char* optics = " --wavelength 532nm --pixel 2.2um --backend cpu ";

    static void recordFolder(const Sandbox& sandbox, const std::string& folder, int frames,
                             Size size = Sandbox::size) {
        for (int frame = 0; frame < frames; ++frame)
            sandbox.savePicture(fmt::format("{}/img{}.pgm", folder, frame),
                                {noise(size, frame + 1, 50, 150)});
    }

    static std::vector<std::filesystem::path> filesStartingWith(const Sandbox& sandbox,
                                                                std::string_view start) {
        std::vector<std::filesystem::path> files;
        for (const auto& entry : std::filesystem::directory_iterator(sandbox.path()))
            if (entry.path().filename().string().starts_with(start))
                files.push_back(entry.path());
        return files;
    }

    /// Starts a long locate, and waits until this many journals hold a frame.
    static void startLocating(Sandbox& sandbox, const QString& range, std::size_t journals = 1) {
        sandbox.start("locate run -o found.csv --method threshold --planes 600 --z-range " + range + optics);
        while (filesStartingWith(sandbox, ".hololoupe-journal").size() < journals &&
               !sandbox.process().waitForFinished(2)) {
        }
    }

private slots:
    void onlyOwnOutputsAreReplacedUnasked() {
        Sandbox sandbox;
        sandbox.savePicture("cam-0001.png", {noise(Sandbox::size, 1, 0, 255)});
        sandbox.write("mine.csv", "frame,x_um,y_um,z_um\n0,1,2,3\n");
        sandbox.write("theirs.csv",
                      "HOLOGRAM NUMBER,OBJECT NUMBER,X POSITION (m),Y POSITION (m),Z POSITION (m),NUMBER OF "
                      "VOXEL\n1,1,9.39503370e-05,1.44180535e-06,2.60730508e-06,2085\n");
        VERIFY_DONE(sandbox.render("--clean 5,5,0.1mm,3 --save-recipe work.hololoupe"));
        sandbox.save("out.npy",
                     {uniformImage(3)}); // Another program's array, beside the record of our export.
        for (const auto& [command, victim] : std::initializer_list<std::pair<QString, const char*>>{
                 {"render in.npy -o film.npy", "film.npy"},
                 {"render in.npy -o out.npy", "out.npy"},
                 {"render in.npy --stack --planes 3 -o cam.png", "cam-0001.png"},
                 {"measure in.npy -o mine.csv", "mine.csv"},
                 {"locate in.npy --planes 4 --table holotracker -o theirs.csv", "theirs.csv"},
                 {"focus film.npy --save-recipe work.hololoupe", "work.hololoupe"}}) {
            const auto before = sandbox.files();
            const Outcome refused = sandbox.run(command + optics);
            QCOMPARE(refused.status, 2);
            VERIFY_CONTAINS(refused.errors, victim);
            QVERIFY(sandbox.files() == before);
        }
        VERIFY_DONE(sandbox.render("--overwrite"));
    }

    void everyOwnOutputCanBeMadeAgain() {
        Sandbox sandbox;
        sandbox.save(
            "specks.npy",
            std::vector(
                2, *waveBehind({{{40, 30}, 0.6e-3, 3, 0.2}}, {96, 64}, lensless).intensity().realImage()));
        for (const QString command :
             {"render in.npy -o a.png --save-recipe a.hololoupe",
              "render film.npy -o a.tif --background mean --save-background b.npy", "measure in.npy -o a.csv",
              "measure in.npy --line 0,0,9,9 -o b.csv", "locate specks.npy --z-range 0.2mm:1mm -o c.csv",
              "locate specks.npy --z-range 0.2mm:1mm --table holotracker -o d.csv"})
            for (int round = 0; round < 2; ++round)
                VERIFY_DONE(sandbox.run(command + optics));
        for (int round = 0; round < 2; ++round)
            VERIFY_DONE(sandbox.run("link c.csv -o e.csv --summary f.csv --msd g.csv"));
    }

    void aWriteProtectedFileIsRefusedEvenWithOverwrite() {
        Sandbox sandbox;
        VERIFY_DONE(sandbox.render(""));
        permissions(sandbox / "out.npy", std::filesystem::perms(0444));
        VERIFY_CONTAINS(sandbox.render("--overwrite").errors, "write-protected");
    }

    void aReplacedFileKeepsItsGroup() {
#ifdef _WIN32
        QSKIP("files have no group on Windows");
#else
        Sandbox sandbox;
        VERIFY_DONE(sandbox.render(""));
        constexpr gid_t group = 4321;
        if (::chown((sandbox / "out.npy").c_str(), static_cast<uid_t>(-1), group) != 0)
            QSKIP("this user cannot give a file to another group");
        permissions(sandbox / "out.npy", std::filesystem::perms(0640));
        VERIFY_DONE(sandbox.render(""));
        struct stat status {};
        ::stat((sandbox / "out.npy").c_str(), &status);
        QCOMPARE(status.st_gid, group);
        QCOMPARE(status.st_mode & 0777, 0640U);
#endif
    }

    void aShorterSeriesRemovesOnlyTheLeftoversOfTheOneItReplaces() {
        Sandbox sandbox;
        const QString series = "render film.npy --view raw --limits 0:9 -o s.png --frames ";
        VERIFY_DONE(sandbox.run(series + "0:4"));
        VERIFY_DONE(sandbox.run(series + "4:6"));
        sandbox.write("s-0009.png", "a stranger");
        VERIFY_DONE(sandbox.run(series + "0:2"));
        QCOMPARE(filesStartingWith(sandbox, "s-").size(), 5U);
        QVERIFY(!exists(sandbox / "s-0002.png") && !exists(sandbox / "s-0003.png"));
    }

    void badFramesFailARunUnlessTheyAreSkipped() {
        Sandbox sandbox;
        recordFolder(sandbox, "run", 5);
        sandbox.savePicture("run/img1.pgm", {noise({8, 8}, 1)});
        sandbox.write("run/img3.pgm", "P5 48");
        for (const QString command :
             {"render run -o a.tif", "measure run -o a.csv", "locate run --planes 4 -o b.csv",
              "render run --frames 0 --background mean -o b.tif"}) {
            const Outcome failed = sandbox.run(command + optics);
            QCOMPARE(failed.status, 1);
            for (const char* named : {"img1.pgm", "img3.pgm", "--skip-bad-frames"})
                VERIFY_CONTAINS(failed.errors, named);
            QVERIFY(!exists(sandbox / command.section(' ', -1).toStdString()));
            const QStringList codes = sandbox.run(command + optics + "--skip-bad-frames --json").codes();
            QVERIFY(codes.contains(command.contains("mean") ? "average-incomplete" : "frames-skipped"));
        }
    }

    void aProtectedPictureOfAnEarlierSeriesIsKept() {
        Sandbox sandbox;
        VERIFY_DONE(sandbox.run("render film.npy --view raw -o v.png"));
        permissions(sandbox / "v-0005.png", std::filesystem::perms::owner_read);
        const auto before = sandbox.files();
        VERIFY_CONTAINS(sandbox.run("render film.npy --view raw --frames 0:2 -o v.png").errors,
                        "write-protected");
        QVERIFY(sandbox.files() == before);
    }

    void aFilmThatWasCutShortFailsARunToItsEnd() {
        Sandbox sandbox;
        // The header claims six frames of 8 x 8 bytes, and four follow.
        std::string header("HOLO\2\0\10\0\10\0\0\0\10\0\0\0\6\0\0\0\200\1", 22);
        header.resize(64);
        sandbox.write("cut.holo", header + std::string(256, 'd'));
        QCOMPARE(sandbox.run("render cut.holo --view raw -o a.npy").status, 1);
        QVERIFY(sandbox.run("render cut.holo --view raw --frames 0:2 -o a.npy --json")
                    .codes()
                    .contains("cut-short"));
    }

    void aLocateThatLosesItsFolderKeepsTheTableAndItsJournal() {
        Sandbox sandbox;
        recordFolder(sandbox, "run", 60, {96, 96});
        VERIFY_DONE(sandbox.run(QString("locate in.npy --planes 4 -o found.csv") + optics));
        const std::string earlier = contentsOf(sandbox / "found.csv");
        startLocating(sandbox, "1mm:2mm");
        rename(sandbox / "run", sandbox / "gone");
        QCOMPARE(sandbox.finish().status, 1);
        QCOMPARE(contentsOf(sandbox / "found.csv"), earlier);
        const auto journals = filesStartingWith(sandbox, ".hololoupe-journal");
        QCOMPARE(journals.size(), 1U);
        QVERIFY(seemsPrivate(journals[0]));

        // Another job for the same table leaves that journal alone.
        rename(sandbox / "gone", sandbox / "run");
        const std::string kept = contentsOf(journals[0]);
        startLocating(sandbox, "1mm:3mm", 2);
        sandbox.savePicture("run/img0.pgm", {noise({96, 96}, 99, 50, 150)});
        const Outcome overwritten = sandbox.finish();
        QCOMPARE(overwritten.status, 1);
        VERIFY_CONTAINS(overwritten.errors, "img0.pgm: the file has changed");
        QCOMPARE(contentsOf(journals[0]), kept);
        QCOMPARE(contentsOf(sandbox / "found.csv"), earlier);
    }

    void anExportNamesNoFolderOutsideItsOwn() {
        Sandbox sandbox;
        recordFolder(sandbox, "home/donor-0042", 3);
        recordFolder(sandbox, "home/donor-0043", 2);
        sandbox.write("public/empty", "");
        for (const QString input : {"home/donor-0042", "home/donor-0042/img1.pgm", "home/donor-0042/img*.pgm",
                                    "home/donor-0042/img2.pgm home/donor-0042/img0.pgm"}) {
            for (const std::string name : {"a.png", "a.tif", "a.npy"}) {
                const QString file = QString::fromStdString("public/" + name);
                VERIFY_DONE(sandbox.run("render " + input + " --frames 0 --background home/donor-0043 -o " +
                                        file + optics));
                std::string held =
                    contentsOf(sandbox / "public" / (name == "a.npy" ? "a.npy.hololoupe" : name));
                std::erase(held, '\0');
                QVERIFY(held.find("elsewhere:") != std::string::npos &&
                        held.find("donor") == std::string::npos);
                VERIFY_DONE(
                    sandbox.run("render --recipe " + file + " --frames 0 --backend cpu -o again.npy"));
            }
            QCOMPARE(sandbox.values("again.npy"), sandbox.values("public/a.npy"));
        }
    }

    void anExportsMovedRecordingIsAskedForOnce() {
        Sandbox sandbox;
        recordFolder(sandbox, "first", 1);
        sandbox.write("public/empty", "");
        VERIFY_DONE(sandbox.run("render first/img0.pgm --view raw -o public/a.png"));
        rename(sandbox / "first", sandbox / "second");
        const QString again = "render --recipe public/a.png --view raw -o again.npy ";
        VERIFY_CONTAINS(sandbox.run(again).errors, "where img0.pgm is");
        VERIFY_DONE(sandbox.run(again + "second/img0.pgm"));
        VERIFY_DONE(sandbox.run(again));
    }
};

HOLOLOUPE_SUITE(CliKeepingTest, "cli_keeping")

} // namespace hololoupe::test

#include "cli_keeping_test.moc"
