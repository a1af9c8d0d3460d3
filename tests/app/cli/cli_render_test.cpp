#include "app/options/command_text.h"
#include "core/base/colour_map.h"
#include "core/document/recipe_file.h"
#include "core/engine/backends.h"
#include "core/film/fingerprint.h"
#include "core/formats/frame_source.h"
#include "core/platform/paths.h"
#include "tests/app/cli/sandbox.h"
#include "tests/support/system.h"

#include <QImage>

#include "app/paint/qt_painter.h"
#include "core/film/sources.h"
#include "core/jobs/render.h"
#include <set>

namespace hololoupe::test {

class CliRenderTest : public QObject {
    Q_OBJECT

private slots:
    void everyOptionReachesTheRecipe() {
        Sandbox bench;
        bench.save("dark.npy", {uniformImage(0.5)});
        VERIFY_DONE(
            bench.render("--magnification 40 --index=1,33 --background film.npy --dark dark.npy "
                         "--channel red --band 2:9 --pad none --z -3mm --clean 1,2,-3um,4 --mode field "
                         "--stroke -1,2,3,4,5,6,7um,2 --planes 7 --slice 3,4 --crop 1,2,30,20 "
                         "--propagator angular --clean 5,6,7um,8,zero --save-recipe r.hololoupe"));
        const std::filesystem::path folder = canonical(bench.path());
        const Recipe expected{.input = folder / "in.npy",
                              .fingerprint = fingerprintOf(folder / "in.npy"),
                              .background = Background::from(folder / "film.npy"),
                              .dark = folder / "dark.npy",
                              .channel = Channel::Red,
                              .optics = {532e-9, 2.2e-6, 40, 1.33},
                              .mode = Mode::Field,
                              .pad = Pad::None,
                              .band = Band{2, 9},
                              .z = -3e-3,
                              .planes = 7,
                              .slicePoint = Point{3, 4},
                              .crop = Region{1, 2, 30, 20},
                              .cleans = {{{1, 2}, -3e-6, 4, CleanKind::Fill},
                                         {{-1, 2}, 7e-6, 2, CleanKind::Fill, {{3, 4}, {5, 6}}},
                                         {{5, 6}, 7e-6, 8, CleanKind::Zero}}};
        QVERIFY(loadRecipe(bench / "r.hololoupe") == asStored(expected));
    }

    void spellingsGiveTheSameBytes_data() {
        QTest::addColumn<QString>("one");
        QTest::addColumn<QString>("other");
        const auto row = [](const char* one, const char* other) { QTest::newRow(other) << one << other; };
        row("--wavelength 532nm", "--wavelength 0.532um");
        row("--stroke 9.5,8,20,9,5.5um,4,fill", "--stroke \"9,5;8;20;9;5,5 µm;4;fill\"");
        row("--z -3mm", "--z=-0.003m");
        row("--clean 9,8,5.5um,4", "--clean \"9,8,5,5 µm,4\"");
        row("--clean 9.5,8,5.5um,4,fill", "--clean \"9,5;8;5,5 µm;4;fill\"");
    }

    void spellingsGiveTheSameBytes() {
        QFETCH(QString, one);
        QFETCH(QString, other);
        Sandbox bench;
        VERIFY_DONE(bench.render(one + " -o one.tif"));
        VERIFY_DONE(bench.render(other + " -o other.tif"));
        QVERIFY(contentsOf(bench / "one.tif") == contentsOf(bench / "other.tif"));
    }

    void aSavedRecipeGivesTheSameBytes() {
        Sandbox bench;
        for (const std::string type : {".png", ".tif", ".npy"}) {
            const QString suffix = QString::fromStdString(type);
            VERIFY_DONE(bench.render("--band 0:12 --clean 20,10,50um,4 --save-recipe r.json -o a" + suffix));
            VERIFY_DONE(bench.run("render r.json --backend cpu -o b" + suffix));
            VERIFY_DONE(bench.run("render --recipe r.json --backend cpu -o c" + suffix));
            VERIFY_DONE(bench.run("render --recipe a" + suffix + " --backend cpu -o d" + suffix));
            for (const char* name : {"b", "c", "d"})
                QVERIFY(contentsOf(bench / ("a" + type)) == contentsOf(bench / (name + type)));
        }
    }

    void optionsOverrideTheRecipe() {
        Sandbox bench;
        VERIFY_DONE(bench.render(
            "--background film.npy --band 1:9 --crop 1,1,9,9 --clean 1,2,3um,4 --save-recipe r.json"));
        Recipe expected = loadRecipe(bench / "r.json");
        VERIFY_DONE(
            bench.run("render film.npy --recipe r.json --background none --band none --crop none --z 7um "
                      "--clean 5,6,7um,8 --backend cpu --save-recipe r.json -o out.npy"));
        expected.input = std::exchange(expected.background, {}).file;
        expected.fingerprint = fingerprintOf(expected.input);
        expected.band.reset();
        expected.crop.reset();
        expected.z = 7e-6;
        expected.cleans.push_back({{5, 6}, 7e-6, 8, CleanKind::Remove});
        QVERIFY(loadRecipe(bench / "r.json") == asStored(expected));
    }

    void everyViewDiffersAndKeepsTheSize() {
        Sandbox bench;
        std::set<std::string> results;
        for (const QString view : namesOf<View>) {
            const QString mode = view == "dry-mass" ? " --mode field" : "";
            QCOMPARE(bench.render("--json --index-step 0.1 --view " + view + mode).json()["view"].toString(),
                     view);
            const auto written = openSource(bench / "out.npy");
            const Size expected = view == "xz" ? Size{48, 101} : view == "yz" ? Size{32, 101} : Sandbox::size;
            QVERIFY(written->info().size == expected);
            QCOMPARE(written->info().complex, view == "field");
            results.insert(contentsOf(bench / "out.npy"));
        }
        QCOMPARE(results.size(),
                 namesOf<View>.size() - 1); // This phase never wraps, so it is its own unwrapping.
    }

    void reportsTheSizeOfACroppedStack() {
        Sandbox bench;
        const QJsonObject report = bench.render("--stack --planes 3 --crop 40,0,20,5 --json").json();
        QCOMPARE(report["planes"].toInt(), 3);
        QCOMPARE(report["width"].toInt(), 8);
        QCOMPARE(bench.values("out.npy", 2).size(), std::size_t{40});
    }

    void wildcardsThatTheShellLeavesAreExpanded() {
        if (!isWindows)
            QSKIP("this system's shells expand wildcards");
        Sandbox bench;
        create_directory(bench / "run");
        for (const char* name : {"run/f1.npy", "run/f2.npy"})
            bench.save(name, {uniformImage(5)});
        for (const QString input : {"run\\f?.npy", "r*\\f*.npy", "run\\*.npy"})
            QCOMPARE(bench.run("render --view raw --json -o out.npy " + input).json()["frames"].toInt(), 2);
    }

    void aCopiedCommandMakesTheSameFile() {
        SKIP_ON_WINDOWS("Wine has no PowerShell to run it in");
        Sandbox bench;
        const std::string input = "-it's a \"$HOME\" `id`\n\\ *.npy";
        std::filesystem::copy(bench / "in.npy", bench / input);
        bench.save("none", {uniformImage(0.5)});
        bench.save("wave.npy", {{Sandbox::size, std::vector(Sandbox::size.area(), std::complex(3.f, 4.f))}});
        const Recipe recipe{.input = bench / input,
                            .background = Background::from(bench / "film.npy"),
                            .dark = bench / "none",
                            .channel = Channel::Red,
                            .optics = {1e-6 / 3, 2.2e-6, 1.1, 4.0 / 3},
                            .pad = Pad::None,
                            .band = Band{0.5, 19},
                            .z = -1e-4 / 7,
                            .depthRange = DepthRange{-1e-5, 1e-4 / 3},
                            .planes = 4,
                            .slicePoint = Point{9, 8},
                            .crop = Region{-2, 3, 30, 20},
                            .cleans = {{{-0.1, 9}, 2e-5, 4, CleanKind::Zero, {{20, 10.0 / 3}}},
                                       {{9, 9}, 1e-5, 5, CleanKind::Fill, {}, false},
                                       {{12, 8}, -3e-5, 3.5, CleanKind::Fill},
                                       {{20, 20}, 3e-5, 3}}};
        Engine engine(openDevice(Backend::Cpu));
        for (ExportRequest request : std::vector<ExportRequest>{
                 {.file = bench / "-a b.tif", .recipe = recipe, .view = View::Phase, .overDepth = true},
                 {.file = bench / "$x.png",
                 .recipe = recipe,
                 .view = View::SliceXz,
                 .look = {ColourMap::Ember, Limits{-0.1f, 1e2f / 3}}},
                 {.file = bench / "deep.png", .recipe = recipe, .deepGrey = true},
                 {.file = bench / "c.tif",
                 .recipe = {.input = bench / "film.npy"},
                 .view = View::Raw,
                 .frames = {1, 3, 5}},
                 {.file = bench / "d.npy",
                 .recipe = {.input = bench / "wave.npy"},
                 .view = View::Hologram}}) {
            RecordingLoader loader(request.recipe.input);
            request.recipe.fingerprint = fingerprintOf(request.recipe.input);
            ExportRequest painted = request;
            painted.painter = &qtPainter();
            exportView(engine, loader, painted);
            const std::string expected = contentsOf(request.file);
            std::filesystem::remove(request.file);
            const QString script =
                QString::fromStdString("PATH=$0; " + commandFor(request) + " --backend cpu");
            QCOMPARE(QProcess::execute("sh", {"-c", script, QCoreApplication::applicationDirPath()}), 0);
            QVERIFY2(contentsOf(request.file) == expected, qPrintable(script));
        }
    }

    void aCopiedCommandHasWholePathsAndNoDefaults() {
        const QString command = QString::fromStdString(
            commandFor({"/out.png", {.input = "-in.png", .leftOpen = LeftOpen::all()}}));
        VERIFY_CONTAINS(command, isWindows ? "\\-in.png" : "/-in.png");
        QVERIFY2(command.endsWith(QString::fromStdString(" --mode inline --frames 0 -o " +
                                                         wholePath("/out.png").string())) &&
                     command.count(" --") == 2,
                 qPrintable(command));
        const ExportRequest video{.file = "/a.mp4",
                                  .recipe = {.input = "in.tif"},
                                  .scaleBar = true,
                                  .colourBar = true,
                                  .frameRate = 12.5};
        VERIFY_CONTAINS(commandFor(video).c_str(), " --scale-bar --colour-bar --rate 12.5 -o");
        VERIFY_CONTAINS(messageOf([] {
                            commandFor({.file = "a.tif", .recipe = {.input = "in.tif"}, .frames = {0, 1, 3}});
                        }),
                        "equal steps");
    }

    void drawsBarsWithNoDisplayAndSavesTheBackground() {
        Sandbox bench;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        environment.remove("XDG_RUNTIME_DIR");
        bench.process().setProcessEnvironment(environment);
        QCOMPARE(
            bench.render("--scale-bar --colour-bar --background film.npy --save-background b.tif -o a.png")
                .errors,
            "");
        QCOMPARE(QImage((bench / "a.png").string().c_str()).width(), 7 * Sandbox::size.width);
        QCOMPARE(bench.values("b.tif").back(), 3.5F);
    }

    void warnsOfAnInputThatIsAnExport() {
        Sandbox bench;
        QCOMPARE(bench.render("--clean 9,9,1um,3,fill -o a.tif").errors, "");
        VERIFY_CONTAINS(bench.run("render a.tif --view raw --backend cpu -o b.tif").errors,
                        "[input-is-export]");
    }

    void warnsOfSaturation() {
        Sandbox bench;
        std::vector<float> counts(Sandbox::size.area(), 2000);
        std::fill_n(counts.begin(), 31, 4095);
        bench.save("in.npy", {{Sandbox::size, counts}});
        VERIFY_CONTAINS(bench.render("").errors, "2.0% of the pixels are saturated at 4095");
    }

    void selectsFrames_data() {
        QTest::addColumn<QList<float>>("levels");
        QTest::newRow("") << QList<float>{1, 2, 3, 4, 5, 6};
        QTest::newRow("--frames 1:5:2") << QList<float>{2, 4};
        QTest::newRow("--frames 4:99") << QList<float>{5, 6};
        QTest::newRow("--frames ::3") << QList<float>{1, 4};
        QTest::newRow("--frames 2") << QList<float>{3};
    }

    void selectsFrames() {
        QFETCH(QList<float>, levels);
        Sandbox bench;
        const Outcome outcome = bench.run(QString("render film.npy --view raw --backend cpu -o out.tif ") +
                                          QTest::currentDataTag());
        QCOMPARE(outcome.errors, ""); // No progress in a pipe, and no need of optics.
        QCOMPARE(openSource(bench / "out.tif")->info().frames, levels.size());
        for (int frame = 0; frame < levels.size(); ++frame)
            QCOMPARE(bench.values("out.tif", frame).back(), levels[frame]);
    }

    void paintsWithTheColourMapAndLimits() {
        Sandbox bench;
        VERIFY_DONE(bench.run("render film.npy --frames 0 --view raw --colour-map ember --limits -1:7 "
                              "--backend cpu -o out.png"));
        QCOMPARE(QImage((bench / "out.png").string().c_str()).pixel(3, 3),
                 paletteOf(ColourMap::Ember)[256 / 4]);
    }

    void warnsAndCarriesOn_data() {
        QTest::addColumn<QString>("warning");
        QTest::newRow("--wavelength 30um") << "[unusual-wavelength]";
        QTest::newRow("--clean 60,5,10um,3") << "(60, 5) lies outside";
        QTest::newRow("--mode field --background film.npy") << "background is ignored";
        QTest::newRow("--mode field --dark film.npy") << "dark frame is ignored";
        QTest::newRow("--background dead.npy") << "[pixels-replaced]";
        QTest::newRow("--limits 0:1") << "only apply to a picture";
    }

    void warnsAndCarriesOn() {
        QFETCH(QString, warning);
        Sandbox bench;
        std::vector<float> background(Sandbox::size.area(), 100);
        background[5] = background[700] = 0;
        bench.save("dead.npy", {{Sandbox::size, background}});
        const Outcome outcome = bench.render(QTest::currentDataTag());
        VERIFY_CONTAINS(outcome.errors, warning);
        QCOMPARE(outcome.status, 0);
        QCOMPARE(bench.values("out.npy").size(), Sandbox::size.area());
    }
};

HOLOLOUPE_SUITE(CliRenderTest, "cli_render")

} // namespace hololoupe::test

#include "cli_render_test.moc"
