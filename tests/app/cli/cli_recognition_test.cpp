#include "core/document/recipe_file.h"
#include "tests/app/cli/sandbox.h"
#include "tests/support/phase_scenes.h"

#include <QJsonArray>
#include <numeric>

namespace hololoupe::test {

class CliRecognitionTest : public QObject {
    Q_OBJECT

    static constexpr Size size{160, 128};
    static constexpr const char* plane = " --wavelength 532nm --pixel 2.2um --z 1mm --backend cpu --json ";

    static Field specks(double gain = 1, double level = 0) {
        static const Field light =
            waveBehind({{{50, 40}, 1e-3, 6, 0.2}, {{110, 80}, 1e-3, 5, 0.3}}, size, lensless).intensity();
        return light.map([=](Value value) { return gain * value + level; });
    }

    /// The correlation of a rendering with that of the plain hologram.
    static double likenessOf(Sandbox& sandbox, const QString& input, QJsonObject& chosen) {
        sandbox.save("plain.npy", {*specks().realImage()});
        sandbox.run(QString("render plain.npy -o wanted.npy") + plane);
        chosen = sandbox.run("render " + input + plane + "-o found.npy --overwrite --save-recipe r.hololoupe")
                     .json()["chosen"]
                     .toObject();
        const std::vector<float> a = sandbox.values("wanted.npy"), b = sandbox.values("found.npy");
        const auto covariance = [](const std::vector<float>& one, const std::vector<float>& other) {
            const auto count = static_cast<double>(one.size());
            return std::inner_product(one.begin(), one.end(), other.begin(), 0.0, std::plus(),
                                      std::multiplies<>()) /
                       count -
                   std::accumulate(one.begin(), one.end(), 0.0) *
                       std::accumulate(other.begin(), other.end(), 0.0) / (count * count);
        };
        return covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
    }

    static double firstCell(const Outcome& outcome, const char* column) {
        return outcome.json()["rows"].toArray().at(0)[column].toDouble();
    }

private slots:
    void aPlainHologramNeedsNoChoice() {
        Sandbox sandbox;
        QJsonObject chosen;
        VERIFY_BELOW(1 - likenessOf(sandbox, "plain.npy", chosen), 1e-6);
        QVERIFY(chosen.isEmpty());
    }

    void theLitChannelIsUsedAndCheckedForClipping() {
        Sandbox sandbox;
        sandbox.savePicture("blue.ppm", {noise(size, 1, 0, 30), noise(size, 2, 0, 30), specks(100)});
        QJsonObject chosen;
        VERIFY_BELOW(0.99, likenessOf(sandbox, "blue.ppm", chosen));
        QCOMPARE(chosen["channel"], "blue");
        QCOMPARE(loadRecipe(sandbox / "r.hololoupe").channel, Channel::Blue);
        sandbox.savePicture("clipped.ppm", {specks(8), specks(30), specks(240)});
        for (const QString command :
             {"render -o out.npy", "focus", "measure", "locate --planes 8 -o out.csv"})
            QVERIFY(sandbox.run(command + " clipped.ppm" + plane).codes().contains("saturated"));
    }

    void theLitSitesOfAMosaicAreUsed() {
        Sandbox sandbox;
        for (const std::array<double, 4> gains :
             {std::array{0.15, 1.0, 1.0, 0.3}, {1, 0.1, 0.3, 1}, {1, 0.1, 0.1, 0}, {0.1, 0, 1, 0.1}}) {
            const Field light = specks(100), grain = noise(size, 3, 4, 8);
            sandbox.savePicture("raw.pgm", {Field::of(size, [&](int x, int y) {
                                    return light(x, y) * gains[y % 2 * 2 + x % 2] + grain(x, y);
                                })});
            QJsonObject chosen;
            VERIFY_BELOW(0.93, likenessOf(sandbox, "raw.pgm", chosen));
            QCOMPARE(chosen["bayer"].toString().toStdString(),
                     nameOf(loadRecipe(sandbox / "r.hololoupe").mosaic));
            VERIFY_BELOW(likenessOf(sandbox, "raw.pgm --bayer none", chosen), 0.8);
        }
    }

    void aSubtractedBackgroundIsLifted() {
        Sandbox sandbox;
        sandbox.save("signed.npy", {*specks(100, -100).realImage()});
        QJsonObject chosen;
        VERIFY_BELOW(0.98, likenessOf(sandbox, "signed.npy", chosen));
        QVERIFY(chosen.contains("pedestal") && loadRecipe(sandbox / "r.hololoupe").pedestal > 0);
    }

    void exposuresAreMatchedWhereTheyDifferByATenth() {
        Sandbox sandbox;
        sandbox.save("empty.npy", {uniformImage(100, size)});
        for (const auto& [gain, mean] : {std::pair(1600.0, 1.0), {85, 1}, {95, 0.95}}) {
            sandbox.save("lit.npy", {uniformImage(static_cast<float>(gain), size)});
            VERIFY_BELOW(
                std::abs(firstCell(sandbox.run(QString("measure lit.npy --background empty.npy") + plane),
                                   "mean") -
                         mean),
                1e-3);
        }
    }

    void fringesAreRecognisedAndACellIsRaisedPastADarkFrame() {
        Sandbox sandbox;
        for (const Frequency carrier : {Frequency{0.22, 0.25}, {-0.22, 0.25}, {-0.24, -0.2}}) {
            const Image cell = *offAxisFringes(waveWithPhase(cellPhase(2)), carrier).realImage();
            sandbox.save("cell.npy", {*noise(phaseSize, 5, 0.01, 0.02).realImage(), cell, cell});
            const Outcome outcome = sandbox.run("measure cell.npy --view unwrapped --frames 1 --backend cpu "
                                                "--json --save-recipe r.hololoupe");
            QCOMPARE(outcome.json().value("chosen")[QString("mode")], "off-axis");
            VERIFY_BELOW(std::abs(firstCell(outcome, "maximum") - 2), 0.15);
            const Recipe saved = loadRecipe(sandbox / "r.hololoupe");
            QVERIFY(saved.mode == Mode::OffAxis && saved.invertsPhase == (carrier.x < 0) &&
                    saved.leftOpen == LeftOpen());
        }
        QCOMPARE(
            sandbox.run(QString("locate cell.npy --frames 1 --planes 8 -o out.csv") + plane).json()["method"],
            "threshold");
    }

    void anOlderRecipeKeepsItsDefaults() {
        Sandbox sandbox;
        sandbox.save("cell.npy", {*offAxisFringes(waveWithPhase(cellPhase(2)), {0.22, 0.25}).realImage()});
        for (const auto& [version, mode] : {std::pair(1, "inline"), {2, "inline"}, {3, "off-axis"}}) {
            sandbox.write(
                "r.hololoupe",
                fmt::format(R"({{"format": "hololoupe-recipe", "version": {}, "input": "cell.npy"}})",
                            version));
            QCOMPARE(sandbox.run("info r.hololoupe --json").json()["mode"], mode);
        }
    }

    void tablesNumberFramesAsTheirFilesDo() {
        Sandbox sandbox;
        for (const char* name : {"img1", "img2", "img5", "dark"})
            sandbox.savePicture(fmt::format("run/{}.pgm", name), {specks(100)});
        const Outcome measured = sandbox.run("measure run --view raw --roi 0,0,4,4 --roi 9,9,2,2 --json");
        QCOMPARE(measured.codes(), (QStringList{"missing-frames", "files-left-out"}));
        const QJsonArray rows = measured.json()["rows"].toArray();
        QCOMPARE(rows.size(), 6);
        QVERIFY(rows[5]["frame"] == 4 && rows[5]["pixels"] == 4 && rows[4]["pixels"] == 16);
        VERIFY_DONE(sandbox.run(QString("locate run --z-range 0.5mm:1.5mm -o found.csv") + plane));
        VERIFY_CONTAINS(contentsOf(sandbox / "found.csv").c_str(), "\n4,");
        QCOMPARE(sandbox.run("info run/img1.pgm run/img2.pgm --json").json()["frames"], 2);
    }

    void severalSequencesAreListed() {
        Sandbox sandbox;
        for (const char* name : {"a1", "a2", "b1", "b2"})
            sandbox.savePicture(fmt::format("run/{}.pgm", name), {specks(100)});
        const Outcome refused = sandbox.run("render run --view raw -o out.npy");
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.errors, "a*.pgm\n  b*.pgm");
        QCOMPARE(sandbox.run("render run/b*.pgm --view raw -o out.npy --json").json()["frames"], 2);
    }

    void aMeanOfFewFramesLeavesNoGhosts() {
        Sandbox sandbox;
        std::vector<Image> frames;
        for (int frame = 0; frame < 6; ++frame) {
            const Value delay = std::polar(1.0, 0.8);
            const Field light = waveBehind({{{40.0 + 12 * frame, 40}, 12e-6, 4, delay},
                                            {{120.0 - 12 * frame, 90}, 20e-6, 4, delay}},
                                           size, microscope)
                                    .intensity();
            const Field grain = noise(size, frame + 1, -0.02, 0.02);
            frames.push_back(
                *Field::of(size, [&](int x, int y) { return light(x, y) + grain(x, y).real(); }).realImage());
        }
        sandbox.save("swim.npy", frames);
        const Outcome found =
            sandbox.run("locate swim.npy --wavelength 660nm --pixel 5.5um --magnification 40 --index 1.33 "
                        "--z-range 2um:30um --background mean --backend cpu -o found.csv --json");
        QCOMPARE(found.json()["detections"], 12);
    }

    void aFilmsLimitsSuitItsOneEventfulFrame() {
        Sandbox sandbox;
        std::vector<Image> frames;
        for (unsigned frame = 0; frame < 20; ++frame)
            frames.push_back(*(frame == 7 ? specks() : noise(size, frame + 1, 0.99, 1.01)).realImage());
        sandbox.save("event.npy", frames);
        VERIFY_DONE(sandbox.run(QString("render event.npy -o e.png") + plane));
        VERIFY_BELOW(std::ranges::count_if(sandbox.values("e-0007.png"),
                                           [](float level) { return level == 0 || level == 255; }),
                     0.005 * size.area());
    }

    void cleanNoneDropsARecipesCleans() {
        Sandbox sandbox;
        VERIFY_DONE(sandbox.render("--clean 5,5,0.1mm,3 --save-recipe r.hololoupe"));
        VERIFY_DONE(sandbox.run(
            "render r.hololoupe --clean none --clean 9,9,0.1mm,3 -o out.npy --save-recipe r.hololoupe"));
        const std::vector<Clean> cleans = loadRecipe(sandbox / "r.hololoupe").cleans;
        QVERIFY(cleans.size() == 1 && cleans[0].centre.x == 9);
    }
};

HOLOLOUPE_SUITE(CliRecognitionTest, "cli_recognition")

} // namespace hololoupe::test

#include "cli_recognition_test.moc"
