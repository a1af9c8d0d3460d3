#include "core/base/conveyor.h"

#include "core/base/error.h"
#include "tests/support/suite.h"

#include <QTest>

#include <atomic>
#include <numeric>
#include <random>
#include <thread>

namespace hololoupe::test {

class ConveyorTest : public QObject {
    Q_OBJECT

private slots:
    void finishesInOrderAndNeverSharesALane() {
        std::mt19937 random(1);
        for (const std::size_t lanes : {0, 1, 5}) {
            std::array<std::atomic<int>, 5> users{};
            std::atomic<bool> wasShared = false;
            std::vector<int> finished, expected(60);
            std::iota(expected.begin(), expected.end(), 0);
            Conveyor conveyor(lanes);
            for (const int piece : expected) {
                conveyor.add([&, piece, time = std::chrono::microseconds(random() % 2000)](std::size_t lane,
                                                                                           const Progress&) {
                    if (++users.at(lane) > 1)
                        wasShared = true;
                    std::this_thread::sleep_for(time);
                    --users.at(lane);
                    return [&, piece] { finished.push_back(piece); };
                });
                QVERIFY(piece + 1 - finished.size() <= lanes);
            }
            conveyor.finishAll();
            QCOMPARE(finished, expected);
            QVERIFY(!wasShared);
        }
    }

    void aFailureComesInItsTurnAndStopsTheRest() {
        bool isFirstFinished = false;
        const QString message = messageOf([&] {
            Conveyor conveyor(3);
            conveyor.add([&](std::size_t, const Progress&) { return [&] { isFirstFinished = true; }; });
            conveyor.add(
                [](std::size_t, const Progress&) -> Conveyor::Finish { throw Error("the second failed"); });
            conveyor.add([](std::size_t, const Progress& progress) -> Conveyor::Finish {
                while (true)
                    progress.report(0);
            });
            conveyor.finishAll();
        });
        QCOMPARE(message, "the second failed");
        QVERIFY(isFirstFinished);
    }
};

HOLOLOUPE_SUITE(ConveyorTest, "conveyor")

} // namespace hololoupe::test

#include "conveyor_test.moc"
