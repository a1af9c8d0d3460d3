#include "app/gui/widgets/plot.h"
#include "tests/app/gui/driver.h"

#include "core/formats/tables/detection_table.h"
#include <QMessageBox>
#include <QPushButton>
#include <QTableView>

namespace hololoupe::test {

class ParticlesWindowTest : public QObject {
    Q_OBJECT

    /// One speck swims 3 pixels to the right in each frame, and the other 4 down.
    static std::vector<ThinObject> specksIn(int frame) {
        return {{{100.0 + 3 * frame, 120}, 1.5e-3, 3, 0.2f}, {{270, 180.0 + 4 * frame}, 2.6e-3, 3, 0.2f}};
    }

    static void openFilm(Driver& driver, int frames) {
        std::filesystem::create_directory(driver.folder / "film");
        for (int frame = 0; frame < frames; ++frame)
            writeScene(driver.folder / fmt::format("film/{}.npy", frame), specksIn(frame));
        driver.open(driver.folder / "film");
        driver.press(Qt::Key_P);
        driver.type("linkSearch", "30 µm");
        driver.type("linkDepthSearch", "300 µm");
    }

    static void clickRow(Driver& driver, const QString& name, int row) {
        auto& table = driver.find<QTableView>(name);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(table.model()->index(row, 1)).center());
        driver.settle();
    }

private slots:
    void aRowGoesToItsObjectInFocus() {
        Driver driver;
        openFilm(driver, 2);
        const QImage plain = driver.canvas().grab().toImage();
        driver.trigger("locateFrame");
        QCOMPARE(driver.bench.particles.detections().size(), 2U);
        QVERIFY(driver.canvas().grab().toImage() != plain);
        driver.find<QTableView>("detectionTable").sortByColumn(3, Qt::DescendingOrder);
        clickRow(driver, "detectionTable", 0);
        VERIFY_BELOW(std::abs(driver.recipe().z / 2.6e-3 - 1), 0.05);
        VERIFY_BELOW(driver.valueAt({270, 180}), 0.5);
    }

    void aFilmGivesItsTracksSpeedsAndTable() {
        Driver driver;
        openFilm(driver, 5);
        driver.trigger("locateFilm");
        const std::vector<Track>& tracks = driver.bench.particles.tracks();
        QCOMPARE(tracks.size(), 2U);
        for (const Track& track : tracks) {
            QCOMPARE(track.points.size(), 5U);
            const double pixels =
                std::hypot(track.points[4].x - track.points[0].x, track.points[4].y - track.points[0].y) /
                labOptics.pixel;
            VERIFY_BELOW(std::abs(pixels - (track.points[0].z < 2e-3 ? 12 : 16)), 0.5);
        }
        clickRow(driver, "detectionTable", 2);
        QCOMPARE(driver.bench.document.frame(), 1);
        QCOMPARE(driver.find<Plot>("displacementPlot").chart().points().size(), 5);
        driver.type("recordedRate", "50");
        QCOMPARE(driver.find<Plot>("displacementPlot").chart().points().back().x(), 0.08);

        auto& view = driver.find<QWidget>("trackView");
        const QImage before = view.grab().toImage();
        QTest::keyClick(&view, Qt::Key_Left);
        QVERIFY(view.grab().toImage() != before);

        driver.answerDialog(
            [](QDialog& dialog) { static_cast<QMessageBox&>(dialog).button(QMessageBox::Cancel)->click(); });
        QVERIFY(!driver.window.close());
        driver.answerFileDialog(driver.folder / "found.csv");
        driver.trigger("exportParticles");
        QCOMPARE(readDetections(driver.folder / "found.csv").detections.size(), 10U);
        driver.answerDialog([&](QDialog& question) {
            driver.answerFileDialog(driver.folder / "all.csv");
            for (QAbstractButton* button : question.findChildren<QAbstractButton*>())
                if (button->text().startsWith("Export"))
                    button->click();
        });
        QVERIFY(!driver.window.close());
        driver.settle();
        QCOMPARE(contentsOf(driver.folder / "all-particles.csv"), contentsOf(driver.folder / "found.csv"));
        QVERIFY(exists(driver.folder / "all-tracks.csv") && !exists(driver.folder / "all-objects.csv"));
    }

    void aTableOfTracksIsNotLinkedAgain() {
        Driver driver;
        openFilm(driver, 3);
        driver.answerFileDialog(driver.folder.write(
            "tracks.csv",
            "frame,x_um,y_um,z_um,track\n0,10,10,5,4\n0,400,10,5,7\n1,11,10,5,7\n1,401,10,5,4\n"));
        driver.trigger("importTable");
        const Track& first = driver.bench.particles.tracks().at(0);
        QCOMPARE(first.number, 4);
        VERIFY_BELOW(std::abs(first.points.at(1).x - 401e-6), 1e-9);
    }

    void aCleanGoesToItsFrameAndOutdatesTheParticles() {
        Driver driver;
        openFilm(driver, 3);
        driver.trigger("locateFilm");
        driver.click({270, 180});
        driver.press(Qt::Key_End);
        driver.trigger("cleanParticle");
        QCOMPARE(driver.bench.document.frame(), 0);
        QVERIFY(driver.shows("particles-outdated"));
        driver.answerQuestion("No");
        driver.trigger("locateFrame");
        QCOMPARE(driver.bench.particles.detections().size(), 6U);
        driver.press(QKeySequence::Undo);
        QVERIFY(!driver.shows("particles-outdated"));
    }

    void aCancelKeepsTheFramesDone() {
        Driver driver;
        openFilm(driver, 40);
        driver.find<QAction>("locateFilm").trigger();
        QTRY_VERIFY_WITH_TIMEOUT(!driver.bench.particles.detections().empty(), 60'000);
        driver.bench.tasks.cancel("locate");
        driver.settle();
        QCOMPARE(driver.bench.particles.detectionsIn(0).size(), 2U);
        QVERIFY(driver.bench.particles.detectionsIn(39).empty());
    }

    void aDetectionIsDeletedAddedAndUndone() {
        Driver driver;
        openFilm(driver, 2);
        driver.trigger("locateFrame");
        const Particles& particles = driver.bench.particles;
        driver.click({270, 180});
        driver.press(Qt::Key_Delete);
        QCOMPARE(particles.detections().size(), 1U);
        driver.click({274, 176}, Qt::ShiftModifier);
        QCOMPARE(particles.detections().size(), 2U);
        VERIFY_BELOW(std::abs(particles.selected()->z / 2.6e-3 - 1), 0.05);
        driver.press(QKeySequence::Undo);
        QCOMPARE(particles.detections().size(), 1U);

        driver.answerDialog(
            [](QDialog& dialog) { static_cast<QMessageBox&>(dialog).button(QMessageBox::No)->click(); });
        driver.trigger("locateFrame");
        QCOMPARE(particles.detections().size(), 1U);
        driver.type("magnification", "2");
        VERIFY_CONTAINS(driver.noticeText(), "other optics");
    }

    void allButOneAreCleaned() {
        Driver driver;
        openFilm(driver, 2);
        driver.trigger("locateFrame");
        driver.click({270, 180});
        driver.trigger("cleanOthers");
        driver.type("depth", "1.5 mm");
        VERIFY_BELOW(std::abs(driver.valueAt({100, 120}) - 1), 0.1);
        driver.type("depth", "2.6 mm");
        VERIFY_BELOW(driver.valueAt({270, 180}), 0.5);
    }

    void holoTrackersSettingsAreImported() {
        Driver driver;
        openFilm(driver, 2);
        driver.answerFileDialog(
            driver.folder.write("last_param.json", R"({"wavelength": "5.32e-7", "distance_ini": "1e-3",
            "step": "5e-5", "number_of_planes": "41", "high_pass": "8", "low_pass": "150", "sum_size": "7",
            "nb_StdVar_threshold": "12", "min_voxel": "5", "max_voxel": "0", "focus_type": "TENEGRAD"})"));
        driver.trigger("importSettings");
        QCOMPARE(driver.bench.particles.locateSettings().method, LocateMethod::Threshold);
        VERIFY_BELOW(std::abs(driver.bench.document.depthRange().to - 3e-3), 1e-9);
        driver.trigger("locateFrame");
        QCOMPARE(driver.bench.particles.detections().size(), 2U);
        QVERIFY(driver.bench.particles.detections().front().voxels >= 5);
    }
};

HOLOLOUPE_SUITE(ParticlesWindowTest, "particles_window")

} // namespace hololoupe::test

#include "particles_window_test.moc"
