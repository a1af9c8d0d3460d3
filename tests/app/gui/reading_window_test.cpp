#include "tests/app/gui/driver.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace hololoupe::test {

class ReadingWindowTest : public QObject {
    Q_OBJECT

    /// Frames of 6 x 5 pixels, each flat at its number from 1.
    static std::string flatFrames(char count) {
        std::string bytes;
        for (char frame = 1; frame <= count; ++frame)
            bytes.append(30, frame);
        return bytes;
    }

    static bool waitForStatus(const QDialog& dialog, const QString& part) {
        return QTest::qWaitFor(
            [&] { return dialog.findChild<QLabel*>("readingStatus")->text().contains(part); });
    }

    static QPushButton& openButton(const QDialog& dialog) {
        return *dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Open);
    }

    static void openOnceItShows(QDialog& dialog, const QString& status) {
        const bool isReady = QTest::qWaitFor([&] { return openButton(dialog).isEnabled(); });
        isReady&& waitForStatus(dialog, status) ? QTest::keyClick(dialog.focusWidget(), Qt::Key_Return)
                                                : dialog.reject();
    }

    static float firstValue(Driver& driver) {
        return driver.bench.document.loader()->frame(0, Channel::Luma)->toFloats().front();
    }

private slots:
    void aRawFileIsShownWhileItsLayoutIsTyped() {
        Driver driver;
        bool wasShownWhileWrong = false;
        driver.answerDialog([&](QDialog& dialog) {
            dialog.findChild<QSpinBox*>("rawWidth")->setValue(6);
            dialog.findChild<QSpinBox*>("rawHeight")->setValue(7);
            wasShownWhileWrong = waitForStatus(dialog, "frames of 42 bytes") &&
                                 !openButton(dialog).isEnabled() &&
                                 !dialog.findChild<QLabel*>("readingPreview")->pixmap().isNull();
            dialog.findChild<QSpinBox*>("rawHeight")->setValue(5);
            openOnceItShows(dialog, "4 frames, 6 pixels wide and 5 high");
        });
        driver.window.opener().open(driver.folder.write("film.raw", flatFrames(4)));
        QTRY_VERIFY(driver.bench.document.isOpen());
        QVERIFY(wasShownWhileWrong);
        QCOMPARE(driver.bench.document.source().frames, 4);
        QVERIFY((driver.recipe().reading.raw == RawLayout{{6, 5}}));
    }

    void aPartOfAStackIsChosenAndChosenAgain() {
        Driver driver;
        const std::string header = "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 3, 5, 6)}\n";
        const std::string start = "\x93NUMPY" + std::string{1, 0, static_cast<char>(header.size()), 0};
        const auto choose = [&](int place) {
            driver.answerDialog([=](QDialog& dialog) {
                dialog.findChild<QSpinBox*>("axis-axis1")->setValue(place);
                openOnceItShows(dialog, "2 frames");
            });
        };
        choose(2);
        driver.window.opener().open(driver.folder.write("stack.npy", start + header + flatFrames(6)));
        QTRY_VERIFY(driver.bench.document.isOpen());
        driver.settle();
        QCOMPARE(firstValue(driver), 3);

        choose(1);
        driver.trigger("chooseReading");
        QTRY_COMPARE(selectionText(driver.recipe().reading.selection), "axis1=1");
        QCOMPARE(firstValue(driver), 2);
    }
};

HOLOLOUPE_SUITE(ReadingWindowTest, "reading_window")

} // namespace hololoupe::test

#include "reading_window_test.moc"
