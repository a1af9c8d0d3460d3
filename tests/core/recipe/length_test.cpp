#include "core/base/length.h"
#include "core/recipe/optics.h"
#include "core/recipe/recipe_doubts.h"
#include "tests/support/suite.h"

namespace hololoupe::test {

class LengthTest : public QObject {
    Q_OBJECT

private slots:
    void readsEverySpellingAsTheSameDouble() {
        for (const char* text : {"532nm", "0.532um", "0,532 \u00b5m", "0.532\u00a0\u03bcm",
                                 " +0.532 microns ", "0.000532mm", "5.32e-5cm", "532e-9m"})
            QVERIFY2(parseLength(text) == 532e-9, text);
        QVERIFY(parseLength("\u221229 um") == -29e-6);
    }

    void refusesWhatIsNoLength() {
        VERIFY_CONTAINS(messageOf([] { parseLength("532"); }), "needs a unit");
        for (const char* text :
             {"", "nm", "5 feet", "nan m", "inf m", "1e999m", "1.2.3mm", "5 um um", "+-5um"})
            VERIFY_CONTAINS(messageOf([&] { parseLength(text); }), QString("\"%1\" is not").arg(text));
    }

    void readsNumbers() {
        QCOMPARE(parseNumber(" 1,33 "), 1.33);
        VERIFY_CONTAINS(messageOf([] { parseNumber("40x"); }), "not a number");
    }

    void writesInTheUnitThatReadsBest() {
        QCOMPARE(formatLength(660e-9), "660 nm");
        QCOMPARE(formatLength(-29e-6), "-29 \u00b5m");
        QCOMPARE(formatLength(-0.0), "0 \u00b5m");
        QCOMPARE(formatLength(0.5, 2), "500 mm");
        QCOMPARE(formatLength(1.23456, 3), "1.23 m");
    }

    void writesWithoutLoss() {
        QCOMPARE(exactLength(5.5e-6), "5.5um");
        for (int step = -200; step < 200; ++step) {
            const double metres = std::pow(1.17, step) / 3e4;
            QVERIFY(parseLength(exactLength(metres)) == metres);
        }
    }

    void doubtsLikelySlips() {
        const auto doubtsOn = [](const Optics& optics) { return doubtsAbout({.optics = optics}, {8, 8}, 1); };
        QVERIFY(doubtsOn({}).empty());
        QVERIFY(doubtsOn({660e-9, 5.5e-6, 40, 1.33}).empty());
        for (const char* code : {"unusual-wavelength", "unusual-pixel", "unusual-index"})
            QVERIFY(hasWarning(doubtsOn({532e-6, 5.5e-3, 1, 13.3}), code));
    }

    void aBareNumberTakesTheUnitThatMakesSense() {
        QCOMPARE(lengthNear(2e-6, "1.4"), 1.4e-6);
        QCOMPARE(lengthNear(2e-6, "85,1"), 85.1e-9);
        QCOMPARE(lengthNear(600e-9, "0.532"), 532e-9);
        QCOMPARE(lengthNear(600e-9, "532"), 532e-9);
        QCOMPARE(lengthNear(600e-9, "5.32e-7"), 532e-9);
    }
};

HOLOLOUPE_SUITE(LengthTest, "length")

} // namespace hololoupe::test

#include "length_test.moc"
