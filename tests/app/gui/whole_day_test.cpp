// Whole days of work, from a recording to the figures, and back from a closed or a killed window.
#include "core/document/document_text.h"
#include "core/engine/simulation.h"
#include "tests/app/gui/driver.h"
#include "tests/support/suite.h"

#include <QtWidgets>

#include <fstream>
#include <numeric>

namespace hololoupe::test {

class WholeDayTest : public QObject {
    Q_OBJECT

    /// All that a document holds, and what the window makes of it.
    static std::string stateOf(Driver& driver) {
        driver.settle();
        const Document& document = driver.bench.document;
        Recipe recipe = document.recipe();
        recipe.leftOpen = {};
        recipe.fingerprint.clear();
        Work work = document.work();
        Results results = *work.results;
        for (Recipe* madeWith : {&results.particles.madeWith, &results.series.madeWith})
            madeWith->leftOpen = {};
        work.results = std::make_shared<Results>(results);
        const std::vector<float> values = driver.shownValues();
        return documentToText(recipe, work, {}, "/") +
               fmt::format("{} {} {}", std::reduce(values.begin(), values.end(), 0.0),
                           driver.bench.particles.tracks().size(),
                           driver.find<Plot>("seriesPlot").chart().series.size());
    }

    static std::filesystem::path recoveryCopy() {
        std::error_code absent;
        for (const auto& entry : std::filesystem::directory_iterator(Recovery::folder(), absent))
            if (entry.path().extension() == ".hololoupe" &&
                !entry.path().filename().string().starts_with('.'))
                return entry.path();
        return {};
    }

    /// Saves and reopens. Then it works on, and starts again from what a killed program leaves on the disk.
    static void survivesClosingAndAKill(std::unique_ptr<Driver> driver, const std::filesystem::path& file) {
        driver->answerFileDialog(file);
        driver->trigger("save");
        const std::string saved = stateOf(*driver);
        QVERIFY(driver->window.close());
        driver.reset();
        driver = std::make_unique<Driver>();
        driver->window.opener().open(file);
        QCOMPARE(stateOf(*driver), saved);
        QVERIFY(!driver->bench.document.isModified());
        QVERIFY(!driver->shows("particles-outdated") && driver->find<QLabel>("seriesOutdated").isHidden());

        driver->press(Qt::Key_Comma);
        driver->bench.editor.addRegions({}, {Roi::around({3, 4, 20, 10})});
        const std::string unsaved = stateOf(*driver);
        QTRY_VERIFY(!recoveryCopy().empty());
        const std::filesystem::path copy = recoveryCopy();
        const std::string left = contentsOf(copy);
        driver.reset();
        std::ofstream(copy) << left;
        driver = std::make_unique<Driver>();
        driver->openScene();
        driver->act("recovery");
        QCOMPARE(stateOf(*driver), unsaved);
        driver->trigger("save");
        QCOMPARE(loadRecipe(file).regions, driver->recipe().regions);
    }

    static void trackAndPublish(std::unique_ptr<Driver> driver, const ScratchFolder& folder) {
        driver->type("linkMinLength", "3");
        driver->trigger("locateFilm");
        const Detection wrong = driver->bench.particles.detections().back();
        driver->bench.particles.select(&wrong);
        driver->press(Qt::Key_Delete);
        driver->press(Qt::Key_End);
        driver->scroll({100, 100}, 2);
        driver->bench.viewState.setLook(View::Modulus, {ColourMap::Viridis, Limits{0.8f, 1.1f}});
        driver->exportPlot("motilityHistogram", folder / "speeds.pdf");
        QVERIFY(contentsOf(folder / "speeds.pdf").starts_with("%PDF"));
        VERIFY_CONTAINS(contentsOf(folder / "speeds.pdf.hololoupe").c_str(), "corrected_frames");
        driver->exportTo(folder / "trails.mp4", [&] {
            driver->find<QComboBox>("exportExtent").setCurrentIndex(2);
            driver->find<QCheckBox>("export_time").click();
            QVERIFY(driver->find<QCheckBox>("export_tracks").isChecked());
        });
        QVERIFY2(!driver->shows("failure"), qPrintable(driver->noticeText()));
        QCOMPARE(RecordingLoader(folder / "trails.mp4").info().frames,
                 static_cast<int>(driver->bench.player.frames().size()));
        survivesClosingAndAKill(std::move(driver), folder / "day.hololoupe");
    }

    static constexpr Size slide{320, 256};
    static constexpr std::array<Point, 3> cells = {{{70, 70}, {230, 90}, {140, 185}}};
    static constexpr double cellRadius = 24;
    static double delayOf(std::size_t cell, int frame) {
        return 1.2 + 0.4 * static_cast<double>(cell) + 0.1 * frame;
    }

    static void writeCellFilm(const std::filesystem::path& folder, int frames) {
        create_directory(folder);
        for (int frame = 0; frame < frames; ++frame) {
            std::vector<float> intensity;
            forEachPixel(Region::whole(slide), [&](int x, int y) {
                double delay = 0;
                for (std::size_t cell = 0; cell < cells.size(); ++cell)
                    delay +=
                        delayOf(cell, frame) *
                        std::pow(std::max(0.0, 1 - std::pow(Line{cells[cell], {1.0 * x, 1.0 * y}}.length() /
                                                                cellRadius,
                                                            2)),
                                 2);
                intensity.push_back(
                    static_cast<float>(1 + std::cos(delay - 2 * M_PI * (0.23 * x + 0.19 * y))));
            });
            writeValues(folder / fmt::format("t{}.npy", frame),
                        {slide, recordWithCamera(slide, intensity, 110, 0.7, frame).toFloats()});
        }
    }

private slots:
    void theTutorialsFilmGoesToTracksAndFigures() {
        if (!hasFfmpeg())
            SKIP_UNLESS_REQUIRED("ffmpeg", "ffmpeg is not installed");
        const ScratchFolder folder;
        auto driver = std::make_unique<Driver>();
        driver->trigger("openFilmSample");
        driver->type("lastOfRange", "19");
        driver->trigger("locateFilm");
        const std::vector<double>& swims = driver->bench.particles.motility()["swims"].numbers();
        QCOMPARE(std::ranges::count(swims, 1), 9);
        QCOMPARE(std::ranges::count(swims, 0), 3);
        trackAndPublish(std::move(driver), folder);
    }

    void theRealBacteriaGoToTracksAndFigures() {
        SKIP_WITHOUT(realData("bacteria/frames"));
        if (!hasFfmpeg())
            SKIP_UNLESS_REQUIRED("ffmpeg", "ffmpeg is not installed");
        const ScratchFolder folder;
        auto driver = std::make_unique<Driver>();
        driver->window.opener().open(realData("bacteria/frames"));
        driver->settle();
        for (const auto& [field, text] : {std::pair{"wavelength", "660 nm"},
                                          {"pixel", "5.5 µm"},
                                          {"magnification", "40"},
                                          {"index", "1.33"},
                                          {"recordedRate", "50"},
                                          {"depthTo", "100 µm"},
                                          {"lastOfRange", "3"}})
            driver->type(field, text);
        driver->bench.editor.setBackground(Background::from(realData("bacteria/mean.tif")));
        driver->settle();
        // Four frames are too few to tell swimming.
        auto& counted = driver->find<QComboBox>("motilityColumn");
        driver->bench.particles.locate(0, 1);
        driver->settle();
        counted.setCurrentIndex(counted.findData("straight_speed"));
        emit counted.activated(counted.currentIndex());
        trackAndPublish(std::move(driver), folder);
    }

    void aCellFilmGoesToDryMassOverTime() {
        const ScratchFolder folder;
        writeCellFilm(folder / "cells", 5);
        auto driver = std::make_unique<Driver>();
        driver->window.opener().open(folder / "cells");
        driver->settle();
        for (const auto& [field, text] : {std::pair{"wavelength", "633 nm"},
                                          {"pixel", "4 µm"},
                                          {"magnification", "20"},
                                          {"recordedRate", "1/60"}})
            driver->type(field, text);
        driver->press(Qt::Key_U);
        driver->trigger("drawEllipse");
        const QStringList names = {"control", "treated", "mitotic"};
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            const auto [x, y] = cells[cell];
            driver->drag({{x - 30, y - 30}, {x, y}, {x + 30, y + 30}});
            driver->answerText(names[static_cast<int>(cell)]);
            driver->press(Qt::Key_F2);
        }
        driver->trigger("measureFilm");

        const Chart chart = driver->find<Plot>("seriesPlot").chart();
        QCOMPARE(chart.xTitle + chart.yTitle, "Time (s)Dry mass (pg)");
        QCOMPARE(chart.series.size(), 3U);
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            QCOMPARE(chart.series[cell].name, names[static_cast<int>(cell)]);
            for (int frame = 0; frame < 5; ++frame) {
                // The dome holds a third of its cylinder. Lengths are in micrometres.
                const double volume =
                    delayOf(cell, frame) * 0.633 / (2 * M_PI) * M_PI * std::pow(cellRadius * 0.2, 2) / 3;
                const QPointF point = chart.series[cell].points.value(frame);
                VERIFY_BELOW(std::abs(point.x() - 60 * frame), 1e-6);
                VERIFY_BELOW(std::abs(point.y() * driver->recipe().material.increment / volume - 1), 0.03);
            }
        }
        driver->exportPlot("seriesPlot", folder / "mass.svg");
        VERIFY_CONTAINS(contentsOf(folder / "mass.svg").c_str(), ">mitotic<");
        driver->press(Qt::Key_Left);
        QVERIFY(!driver->find<QLabel>("seriesOutdated").isHidden());
        driver->press(QKeySequence::Undo);
        survivesClosingAndAKill(std::move(driver), folder / "cells.hololoupe");
    }
};

HOLOLOUPE_SUITE(WholeDayTest, "whole_day")

} // namespace hololoupe::test

#include "whole_day_test.moc"
