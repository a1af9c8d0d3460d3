#include "tests/app/gui/driver.h"
#include "tests/support/phase_scenes.h"
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>
#include <QToolButton>

namespace hololoupe::test {

class PhaseWindowTest : public QObject {
    Q_OBJECT

    static constexpr Frequency carrier{0.27, -0.22};

    static void openCell(Driver& driver) {
        driver.open(writeValues(driver.folder / "cell.npy",
                                *offAxisFringes(waveWithPhase(cellPhase(5)), carrier).realImage()));
    }

    static void choose(Driver& driver, const QString& name, const QString& item) {
        auto& box = driver.find<QComboBox>(name);
        box.setCurrentIndex(box.findText(item, Qt::MatchStartsWith));
        emit box.activated(box.currentIndex());
        driver.settle();
    }

    static Point binOf(Frequency frequency) {
        return {87 + frequency.x * phaseSize.width, 72 + frequency.y * phaseSize.height};
    }

private slots:
    void oneClickTakesAnOffAxisHologramToItsPhaseAndItsMass() {
        Driver driver;
        openCell(driver);
        QCOMPARE(driver.recipe().mode, Mode::OffAxis);
        QVERIFY(driver.find<QLineEdit>("carrierX").isVisible() &&
                !driver.find<QCheckBox>("removeTwin").isVisible());
        VERIFY_BELOW(std::abs(driver.find<QLineEdit>("carrierY").text().toDouble() - carrier.y), 1e-3);
        driver.press(Qt::Key_U);
        VERIFY_BELOW(std::abs(driver.valueAt({96, 65}) - 5), 0.05);
        choose(driver, "phaseUnit", "Height");
        VERIFY_CONTAINS(driver.noticeText(), "index step");
        driver.type("index-step", "0.05");
        VERIFY_BELOW(std::abs(driver.valueAt({96, 65}) / (5 * 532 / (2 * pi * 0.05)) - 1), 0.01);
        driver.press(Qt::Key_R);
        driver.drag({{30, 5}, {160, 130}});
        QCOMPARE(driver.find<QTableView>("regionTable").model()->headerData(1, Qt::Horizontal).toString(),
                 "Dry mass (pg)");
        driver.find<QToolButton>("addFlatRegion").click();
        QCOMPARE(driver.recipe().flattening.regions.size(), 1);
    }

    void theSidebandAndNotchesAreCirclesInTheSpectrum() {
        Driver driver;
        openCell(driver);
        driver.trigger("spectrum");
        const int edits = driver.bench.document.history().count();
        driver.drag({binOf(carrier), binOf({0.28, -0.21}), binOf({0.3, -0.2})});
        const Sideband moved = driver.recipe().sideband;
        VERIFY_BELOW(std::hypot(moved.carrier->x - 0.3, moved.carrier->y + 0.2), 0.005);
        QCOMPARE(driver.bench.document.history().count(), edits + 1);
        driver.drag({binOf({0.3 - *moved.radius, -0.2}), binOf({0.25, -0.2})});
        VERIFY_BELOW(std::abs(*driver.recipe().sideband.radius - 0.05), 0.005);
        driver.find<QToolButton>("findSideband").click();
        QCOMPARE(driver.recipe().sideband, Sideband());

        driver.trigger("placeNotches");
        driver.click(binOf({0.1, 0.3}));
        QCOMPARE(driver.recipe().notches.size(), 1);
        const auto [x, y] = driver.recipe().notches.front().centre;
        driver.click(binOf({-x, -y}));
        QVERIFY(driver.recipe().notches.empty());
    }

    void theTwinFadesInStepsAndEndsAsTheCommandLinesDoes() {
        Driver driver;
        driver.openScene();
        driver.type("depth", "1.5 mm");
        std::vector<int> rounds;
        connect(&driver.bench.renderer, &Renderer::rendered, &driver.window,
                [&] { rounds.push_back(driver.bench.renderer.rendering().recipe.twinRounds); });
        driver.find<QCheckBox>("removeTwin").click();
        driver.settle();
        QVERIFY(rounds.size() > 1 && std::ranges::is_sorted(rounds) && rounds.back() == 50);
        const auto atOnce =
            Engine(openDevice(Backend::Cpu))
                .render(driver.bench.document.snapshot().load({}), driver.recipe(), View::Modulus);
        QVERIFY(std::ranges::equal(driver.shownValues(), atOnce->hostValues()));
    }

    void aPointSourceScalesThePictureAndANearPlaneOffersTheAngularSpectrum() {
        Driver driver;
        driver.openScene();
        choose(driver, "propagator", "Fresnel");
        driver.type("depth", "1 mm");
        driver.act("undersampled");
        QCOMPARE(driver.recipe().propagator, Propagator::Angular);
        choose(driver, "mode", "Point source");
        VERIFY_CONTAINS(driver.noticeText(), "distance from the source");
        driver.type("sourceDistance", "4 mm");
        driver.type("depth", "3 mm");
        QCOMPARE(driver.bench.renderer.rendering().scaleOf(View::Modulus).pitch(), labOptics.pixel / 4);
        choose(driver, "mode", "In-line");
        QCOMPARE(driver.recipe().optics, labOptics);
    }
};

HOLOLOUPE_SUITE(PhaseWindowTest, "phase_window")

} // namespace hololoupe::test

#include "phase_window_test.moc"
