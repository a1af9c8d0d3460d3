#include "core/document/recipe_file.h"
#include "tests/app/cli/sandbox.h"
#include "tests/support/scenes.h"

#include <QJsonArray>

namespace hololoupe::test {

class CliFocusTest : public QObject {
    Q_OBJECT

    Sandbox bench_;

    Outcome focus(const QString& options) {
        return bench_.run("focus specks.npy --wavelength 532nm --pixel 2.2um --backend cpu " + options);
    }

    double errorOfDepth(const QString& options, double z) {
        return std::abs(focus("--json " + options).json()["z"].toDouble() / z - 1);
    }

private slots:
    /// Two specks, then one, then none.
    void initTestCase() {
        const auto frameOf = [](std::vector<ThinDisk> disks) {
            return *waveBehind(std::move(disks), {256, 256}, lensless).intensity().realImage();
        };
        bench_.save("specks.npy", {frameOf({{{80, 70}, 1e-3, 5, 0}, {{180, 170}, 2e-3, 5, 0}}),
                                   frameOf({{{128, 128}, 1.5e-3, 5, 0}}), frameOf({})});
    }

    void findsTheDepthOfARegion() {
        const Outcome outcome = focus("--roi 150,140,60,60 --z-range 0.5mm:4mm --json --save-recipe r.json");
        QCOMPARE(outcome.errors, "");
        const QJsonObject answer = outcome.json();
        VERIFY_BELOW(std::abs(answer["z"].toDouble() - 2e-3), 50e-6);
        QCOMPARE(answer["at_edge"], false);
        const QJsonObject last = answer["curve"].toArray().last().toObject();
        QCOMPARE(last["z"].toDouble(), 4e-3);
        QVERIFY(last["score"].toDouble() > 0);
        QCOMPARE(loadRecipe(bench_ / "r.json").z, answer["z"].toDouble());
    }

    void takesTheFrameAndTheMetric() {
        VERIFY_BELOW(errorOfDepth("--frames 1 --metric tamura", 1.5e-3), 0.05);
        QVERIFY(focus("--frames 1 --metric tamura --json").output != focus("--frames 1 --json").output);
    }

    void findsAnObject() {
        const QJsonObject answer = focus("--at 90,62 --json").json();
        VERIFY_BELOW(std::abs(answer["z"].toDouble() - 1e-3), 30e-6);
        VERIFY_BELOW(std::hypot(answer["x"].toDouble() - 80, answer["y"].toDouble() - 70), 1);
        VERIFY_BELOW(std::abs(answer["radius"].toDouble() - 10), 3);
        VERIFY_CONTAINS(focus("--at 90,62").output, "centre  80.0, 70.0");
    }

    void warnsAtTheEndOfTheRange() {
        const Outcome outcome = focus("--frames 1 --z-range 0.5mm:1.3mm --json");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.json()["at_edge"], true);
        QVERIFY(outcome.codes().contains("focus-at-edge"));
    }

    void refuses_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        QTest::newRow("--roi 1,2,3") << 2 << "X,Y,W,H";
        QTest::newRow("--roi 1,2,0,4") << 2 << "no area";
        QTest::newRow("--roi 1,2,1e12,4") << 2 << "whole pixels";
        QTest::newRow("--roi 1,2,3,4 --at 1,2") << 2 << "only one";
        QTest::newRow("--at 1,2 --metric peak") << 2 << "--metric";
        QTest::newRow("--metric best") << 2 << "tenengrad";
        QTest::newRow("--save-recipe specks.npy") << 2 << "--save-recipe";
        QTest::newRow("--roi 300,0,9,9") << 1 << "outside";
        QTest::newRow("--at 300,0") << 1 << "outside";
        QTest::newRow("--at 99,99 --frames 2") << 1 << "nothing comes to a focus";
    }

    void refuses() {
        QFETCH(int, status);
        QFETCH(QString, cause);
        const Outcome outcome = focus(QTest::currentDataTag());
        VERIFY_CONTAINS(outcome.errors, cause);
        QCOMPARE(outcome.status, status);
        QCOMPARE(outcome.output, "");
    }
};

HOLOLOUPE_SUITE(CliFocusTest, "cli_focus")

} // namespace hololoupe::test

#include "cli_focus_test.moc"
