#include "core/formats/writers.h"
#include "tests/app/cli/sandbox.h"

namespace hololoupe::test {

class CliOpticsTest : public QObject {
    Q_OBJECT

    static void saveCalibrated(const Sandbox& sandbox, double pitch, double rowPitch = 0) {
        const auto writer = createTiffWriter(sandbox / "scaled.tif",
                                             {.size = Sandbox::size, .pitch = pitch, .rowPitch = rowPitch});
        writer->append(uniformImage(1));
        writer->finish();
    }

private slots:
    void aCalibrationIsNotDividedAgain() {
        Sandbox sandbox;
        saveCalibrated(sandbox, 137.5e-9);
        const QString render = "render scaled.tif --wavelength 660nm --magnification 40 -o out.npy --json ";
        const Outcome refused = sandbox.run(render);
        QCOMPARE(refused.status, 1);
        for (const char* value : {"137.5 nm", "3.4375 nm", "--magnification"})
            VERIFY_CONTAINS(refused.errors, value);
        QCOMPARE(sandbox.run(render + "--pixel 5.5um").codes(), QStringList());
        QCOMPARE(sandbox.run(render + "--pixel 3.45um").codes(), QStringList{"optics-differ"});
    }

    void aRecipeMayContradictOnlyItsOwnRecording() {
        Sandbox sandbox;
        saveCalibrated(sandbox, 3.45e-6);
        VERIFY_DONE(sandbox.render("--save-recipe other.hololoupe"));
        const Outcome refused = sandbox.run("render scaled.tif --recipe other.hololoupe -o out.npy");
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.errors, "3.45 µm");
        VERIFY_CONTAINS(refused.errors, "2.2 µm");
        VERIFY_DONE(sandbox.run("render scaled.tif --recipe other.hololoupe --pixel 2.2um -o out.npy "
                                "--save-recipe own.hololoupe"));
        QCOMPARE(sandbox.run("render own.hololoupe -o out.npy --json").codes(), QStringList{"optics-differ"});
    }

    void oblongPixelsAreReadAndWritten() {
        Sandbox sandbox;
        saveCalibrated(sandbox, 2.2e-6, 2.9e-6);
        VERIFY_DONE(sandbox.run("render scaled.tif --wavelength 532nm -o out.tif"));
        QCOMPARE(sandbox.run("info out.tif --json").json()["pixel_y"].toDouble(), 2.9e-6);
        VERIFY_CONTAINS(sandbox.run("measure scaled.tif --wavelength 532nm --roi 0,0,10,10").output,
                        ",22,29,638,");
    }

    void anExportTellsItsOwnOptics() {
        Sandbox sandbox;
        VERIFY_DONE(sandbox.render("--magnification 2 -o a.png"));
        const Outcome told = sandbox.run("info a.png --json");
        QCOMPARE(told.json()["wavelength"].toDouble(), 532e-9);
        QCOMPARE(told.json()["pixel"].toDouble(), 1.1e-6);
        QCOMPARE(told.codes(), QStringList{"input-is-export"});
    }

    void aWrongUnitIsRefusedAndRareOnesAreTaken() {
        Sandbox sandbox;
        const Outcome refused = sandbox.render("--wavelength 532um");
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.errors, "532 µm is 242 times the pixel of 2.2 µm");
        QCOMPARE(sandbox.render("--wavelength 118um --pixel 17um --json").codes(),
                 QStringList{"unusual-wavelength"});
        const Outcome electrons = sandbox.render("--wavelength 1.97pm --pixel 0.5nm --z 1um --json");
        QVERIFY(electrons.status == 0 && electrons.codes().isEmpty());
    }
};

HOLOLOUPE_SUITE(CliOpticsTest, "cli_optics")

} // namespace hololoupe::test

#include "cli_optics_test.moc"
