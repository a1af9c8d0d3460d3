#include "core/document/document.h"
#include "core/document/results_json.h"
#include "core/formats/packed_json.h"
#include "core/jobs/result_tables.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <ctime>
#include <random>

namespace hololoupe::test {

class ResultsTest : public QObject {
    Q_OBJECT

    static Viewing someViewing() {
        return {View::Unwrapped,
                Split::ModulusAndPhase,
                {{View::Modulus, {ColourMap::Magma, Limits{0.5f, 1.5f}}}},
                3,
                1,
                7,
                12.5,
                2.0,
                {30.5, 40}};
    }

    static Recipe someRecipe() {
        return {.optics = {532e-9, 2.2e-6},
                .frameRate = 50,
                .regions = {{"cell \"A\"", Roi::Shape::Polygon, {{1, 2}, {30.5, 2}, {9, 20}}},
                            {"axis", Roi::Shape::Line, {{0, 0}, {5, 5}}}}};
    }

    static Results someResults(int frames, int perFrame) {
        Results results;
        DetectionTable table{.isLinked = true};
        for (int frame = 0; frame < frames; ++frame)
            for (int track = 0; track < perFrame; ++track)
                table.detections.push_back({frame, (frame + 30 * track) / 3e6, track / 7e6,
                                            1e-3 / (track + 1), 2e-6, 9.5, 3, track});
        results.particles.setLinkSettings({.search = 4e-6, .memory = 2});
        results.particles.replaceAll(std::move(table));
        results.particles.locateSettings.sigmas = 7;
        results.particles.correctedFrames = {1};
        results.objects.objects = {{.frame = 1, .number = 1, .outline = {{1, 1}, {4, 1}, {2, 5}}, .z = 2e-3}};
        results.objects.frames = {1};
        results.objects.table = {{"area", "um2", Column::Numbers{29.04}}};
        results.objects.filters = {{"area", 3.0}};
        results.series = {{{"region", "", Column::Texts{"axis", "axis"}},
                           {"mean", "", Column::Numbers{0.1, NAN}, Column::Notation::Optional}},
                          someRecipe(),
                          View::Phase};
        results.particles.madeWith = results.objects.madeWith = someRecipe();
        return results;
    }

    std::filesystem::path saved(const Results& results) {
        Recipe recipe = someRecipe();
        recipe.input = folder_.write("flat.pgm", "P2 2 2 255 1 1 1 1\n");
        saveRecipe(recipe, folder_ / "flat.hololoupe", {someViewing(), std::make_shared<Results>(results)});
        return folder_ / "flat.hololoupe";
    }

    static void compareWithSomeResults(const StoredDocument& stored) {
        const Results expected = someResults(4, 2);
        const Results& read = *stored.work.results;
        QVERIFY(stored.work.viewing == someViewing());
        QCOMPARE(stored.recipe.regions, someRecipe().regions);
        QCOMPARE(stored.recipe.frameRate, 50.0);
        QVERIFY(read.particles.table().isLinked &&
                read.particles.table().detections == expected.particles.table().detections);
        QVERIFY(read.particles.linkSettings() == expected.particles.linkSettings() &&
                read.particles.locateSettings == expected.particles.locateSettings);
        QCOMPARE(read.particles.correctedFrames, std::set{1});
        QCOMPARE(read.objects.objects.at(0).outline, expected.objects.objects[0].outline);
        QVERIFY(read.objects.filters == expected.objects.filters);
        QCOMPARE(tableOf(read, ResultTable::Objects, 0)["area"].textAt(0), "29.04");
        QVERIFY(read.series.table["mean"].isBlank(1) && read.series.table["region"].textAt(1) == "axis");
        QVERIFY(isCurrent(read.series, stored.recipe));
    }

    ScratchFolder folder_;

private slots:
    void allComesBackExactly() { compareWithSomeResults(loadDocument(saved(someResults(4, 2)))); }

    void theFrozenDocumentOpensWhole() {
        compareWithSomeResults(loadDocument(fixture("recipe-v3-document.hololoupe")));
    }

    void aMillionDetectionsOpenInTwoSeconds() {
        const auto file = saved(someResults(1000, 1000));
        const std::clock_t start = std::clock();
        Document document;
        document.open(openFile(file));
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        qInfo("%.2f s for %d MB", seconds, static_cast<int>(file_size(file) >> 20));
        VERIFY_BELOW(seconds, 2);
        QCOMPARE(document.results().particles.tracks().size(), 1000U);
    }

    void anyChangedLetterOfTheResultsIsNoticed() {
        const std::string text = packedResults(someResults(4, 2), {});
        std::mt19937 random(5);
        for (int trial = 0; trial < 200; ++trial) {
            std::string changed = text;
            char& letter = changed[random() % (text.size() - 4)];
            letter = letter == '1' ? '2' : '1';
            VERIFY_CONTAINS(messageOf([&] { unpackedResults(changed, {}); }), "damaged");
        }
    }

    void base64KeepsEveryByte() {
        QCOMPARE(base64Of(std::vector<std::uint8_t>{'f', 'o', 'o', 'b'}), "Zm9vYg==");
        std::mt19937 random(6);
        for (std::vector<std::uint8_t> bytes; bytes.size() < 100; bytes.push_back(random() % 256))
            QCOMPARE(bytesOfBase64(base64Of(bytes)), bytes);
    }

    void onlyWhatChangesAResultOutdatesIt() {
        const auto standingAfter = [](const std::function<void(Recipe&)>& change) {
            Recipe now = someRecipe();
            change(now);
            return standingOf(someRecipe(), now);
        };
        QCOMPARE(standingAfter([](Recipe& now) {
                     now.z = 1e-3;
                     now.regions.clear();
                     now.frameRate = 3;
                 }),
                 Standing::Current);
        QCOMPARE(standingAfter([](Recipe& now) { now.band = {3, 40}; }), Standing::Outdated);
        QCOMPARE(standingAfter([](Recipe& now) {
                     now.cleans.push_back({{1, 1}, 0, 2});
                 }),
                 Standing::Outdated);
        QCOMPARE(standingAfter([](Recipe& now) { now.optics.magnification = 2; }), Standing::Misplaced);
    }
};

HOLOLOUPE_SUITE(ResultsTest, "results")

} // namespace hololoupe::test

#include "results_test.moc"
