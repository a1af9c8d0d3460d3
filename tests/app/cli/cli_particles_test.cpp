#include "core/analysis/tracks/tracks.h"
#include "core/document/recipe_file.h"
#include "core/formats/tables/detection_table.h"
#include "tests/app/cli/sandbox.h"
#include "tests/support/scenes.h"

namespace hololoupe::test {

class CliParticlesTest : public QObject {
    Q_OBJECT

    static constexpr int filmFrames = 5;
    Sandbox bench_;

    /// From the top down. The second is missing from frame 2.
    static std::vector<ThinDisk> swimmersAt(int frame) {
        std::vector<ThinDisk> disks = {{{50.0 + 8 * frame, 60}, 20e-6, 3, 0},
                                       {{200, 120.0 + 6 * frame}, 30e-6, 3, 0},
                                       {{90.0 - 4 * frame, 200}, 25e-6 + 1e-6 * frame, 3, 0}};
        if (frame == 2)
            disks.erase(disks.begin() + 1);
        return disks;
    }

    Outcome locate(const QString& options) {
        return bench_.run("locate swim.npy --wavelength 660nm --pixel 5.5um --magnification 40 --index 1.33 "
                          "--z-range 10um:40um --backend cpu " +
                          options);
    }

private slots:
    void initTestCase() {
        std::vector<Image> film;
        film.reserve(filmFrames);
        for (int frame = 0; frame < filmFrames; ++frame)
            film.push_back(*waveBehind(swimmersAt(frame), {256, 256}, microscope).intensity().realImage());
        bench_.save("swim.npy", film);
        bench_.write("a.csv", "frame,x_um,y_um,z_um\n0,0,0,0\n0,50,0,0\n1,3,4,0\n");
        bench_.write("b.csv", "frame;x_um;y_um;z_um\n3;3;4;10\n");
        bench_.write("last_param.json", R"({"wavelength": "532e-9", "distance_ini": "0", "step": "1e-6",
            "number_of_planes": "31", "high_pass": "4", "low_pass": "40", "min_voxel": "1000000"})");
    }

    void recoversKnownTracks() {
        VERIFY_DONE(locate("--method threshold --band 4:60 --window 7 --planes 61 -o found.csv"));
        VERIFY_DONE(bench_.run("link found.csv --search 3um --search-depth 6um --memory 1 -o tracks.csv"));
        std::vector<Track> tracks = tracksOf(readDetections(bench_ / "tracks.csv").detections);
        QCOMPARE(tracks.size(), std::size_t{3});
        std::ranges::sort(tracks, {}, [](const Track& track) { return track.points.front().y; });
        for (std::size_t index = 0; index < tracks.size(); ++index) {
            QCOMPARE(tracks[index].points.size(), std::size_t{index == 1 ? 4U : 5U});
            for (const Detection& point : tracks[index].points) {
                const std::vector<ThinDisk> disks = swimmersAt(point.frame);
                const ThinDisk truth = index == 2 ? disks.back() : disks[index];
                const double pitch = microscope.pitch();
                VERIFY_BELOW(std::hypot(point.x / pitch - truth.centre.x, point.y / pitch - truth.centre.y),
                             1);
                VERIFY_BELOW(std::abs(point.z - truth.z), 1.5e-6);
            }
        }
    }

    void letsOptionsOverrideTheSettings() {
        const QString options = "--settings last_param.json --frames 1 --json --table holotracker -o ht.csv ";
        QCOMPARE(locate(options).json()["detections"], 0);
        const QJsonObject report = locate(options + "--min-voxels 1 --sigmas 6 --save-recipe r.json").json();
        QCOMPARE(report["method"], "threshold");
        QCOMPARE(report["detections"], 3);
        VERIFY_CONTAINS(QString::fromStdString(contentsOf(bench_ / "ht.csv")), "NUMBER OF VOXEL\n2,1,");
        const Recipe recipe = loadRecipe(bench_ / "r.json");
        QCOMPARE(recipe.optics.wavelength, 660e-9);
        QVERIFY(recipe.planes == 31);
    }

    void cleansThroughTwoHundredPlanesByDefault() {
        const Outcome outcome = locate("--frames 0 --sigmas 5 --json -o clean.csv");
        VERIFY_CONTAINS(outcome.errors, "--sigmas only applies to --method threshold");
        QCOMPARE(outcome.json()["method"], "clean");
        QCOMPARE(outcome.json()["planes"], 200);
    }

    void linksPartsAndMeasuresTheLongTracks() {
        const Outcome outcome =
            bench_.run("link b.csv a.csv --search 6um --search-depth 12um --memory 1 --json "
                       "--min-length 2 --rate 10 --summary s.csv --msd m.csv -o t.csv");
        QCOMPARE(outcome.errors, "");
        QCOMPARE(outcome.json()["dropped"], 1);
        QCOMPARE(readDetections(bench_ / "t.csv").detections.size(), std::size_t{3});
        QVERIFY(contentsOf(bench_ / "s.csv").ends_with("\n0,0,3,3,15,11.1803399,50,,37.2677996,,,,,\n"));
        QCOMPARE(contentsOf(bench_ / "m.csv"),
                 "track,lag_s,msd_um2,pairs\n0,0.1,25,1\n0,0.2,100,1\n0,0.3,125,1\n");
        VERIFY_CONTAINS(bench_.run("link a.csv --search 1um -o t.csv").errors, "[nothing-linked]");
    }

    void refusesAndWritesNothing_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        const QString locate = "locate in.npy --wavelength 532nm --pixel 2um --backend cpu ";
        const auto row = [](const QString& command, int status, const QString& cause) {
            QTest::newRow(qPrintable(command)) << status << cause;
        };
        row("link -o new.csv", 2, "TABLE");
        row("link a.csv b.csv -o b.csv", 2, "--output");
        row("link a.csv --msd new.csv -o new.csv", 2, "--msd");
        row("link a.csv --search 5 -o new.csv", 2, "--search");
        row("link a.csv --search 0um -o new.csv", 2, "--search");
        row("link a.csv --memory -1 -o new.csv", 2, "--memory");
        row("link a.csv a.csv -o new.csv", 1, "both hold frame 0");
        row("link in.npy -o new.csv", 1, "in.npy");
        row("locate in.npy -o new.csv", 2, "--wavelength");
        row(locate + "-o in.npy", 2, "--output");
        row(locate + "--settings last_param.json -o last_param.json", 2, "--output");
        row(locate + "--settings a.csv -o new.csv", 1, "a.csv");
        row(locate + "--window 0 -o new.csv", 2, "--window");
        row(locate + "--max-voxels 5 -o new.csv", 2, "--max-voxels");
        row(locate + "--background absent.tif -o new.csv", 1, "absent.tif");
    }

    void refusesAndWritesNothing() {
        QFETCH(int, status);
        QFETCH(QString, cause);
        const auto before = bench_.files();
        const Outcome outcome = bench_.run(QTest::currentDataTag());
        VERIFY_CONTAINS(outcome.errors, cause);
        QCOMPARE(outcome.status, status);
        QVERIFY(bench_.files() == before);
    }
};

HOLOLOUPE_SUITE(CliParticlesTest, "cli_particles")

} // namespace hololoupe::test

#include "cli_particles_test.moc"
