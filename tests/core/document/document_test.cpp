#include "app/gui/state/observed_document.h"
#include "core/document/document.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

namespace hololoupe::test {

class DocumentTest : public QObject {
    Q_OBJECT

    void addClean(double x, Gesture gesture = Gesture::None) {
        document_.edit(
            "clean",
            [=](Recipe& recipe) {
                recipe.cleans.push_back({{x, 1}, 0, 2});
            },
            gesture);
    }

    ScratchFolder folder_;
    Document document_;

private slots:
    void init() {
        OpenRecipe opened = openFile(folder_.write("flat.pgm", "P2 2 2 255 1 1 1 1\n"));
        opened.recipe.optics = {532e-9, 2.2e-6};
        document_.open(opened);
    }

    void undoAndRedoWalkThroughEveryState() {
        std::vector states{document_.recipe()};
        for (int step = 0; step < 5; ++step) {
            addClean(step);
            states.push_back(document_.recipe());
        }
        for (int step = 4; step >= 0; --step) {
            document_.undo();
            QVERIFY(document_.recipe() == states[step]);
        }
        QVERIFY(!document_.isModified());
        document_.goToStep(5);
        QVERIFY(document_.recipe() == states.back());
    }

    void aGestureIsOneStep() {
        for (int drags = 0; drags < 2; ++drags) {
            const Gesture gesture = document_.beginGesture();
            for (int step = 0; step < 3; ++step)
                addClean(step, gesture);
        }
        QCOMPARE(document_.history().count(), 2);
        document_.undo();
        QCOMPARE(document_.recipe().cleans.size(), 3U);
    }

    void correctionsAreUndoneUntilTheirFramesAreSearchedAgain() {
        const Detection first{.frame = 1, .x = 1}, second{.frame = 5, .x = 2};
        document_.correct("add", {first});
        addClean(1);
        document_.correct("add", {second});
        document_.undo();
        QVERIFY(document_.results().particles.find(first) && !document_.results().particles.find(second));
        QVERIFY(document_.hasCorrections(0, 1) && !document_.hasCorrections(2, 9));

        document_.forgetCorrections(0, 1);
        QCOMPARE(document_.history().index(), 1);
        document_.goToStep(2);
        QVERIFY(document_.results().particles.find(second));
        document_.goToStep(0);
        QVERIFY(document_.results().particles.find(first) && document_.recipe().cleans.empty());
    }

    void depthIsNeitherUndoneNorAModification() {
        document_.setDepth(1e-6);
        QVERIFY(!document_.isModified());
        addClean(1);
        document_.setDepth(2e-6);
        document_.undo();
        QCOMPARE(document_.recipe().z, 2e-6);
    }

    void aSlipInTheDepthLeavesTheRangeAlone() {
        const DepthRange range = document_.depthRange();
        document_.setDepth(13);
        QVERIFY(document_.depthRange() == range);
    }

    void aRefusedOrEmptyEditLeavesNoStep() {
        document_.edit("nothing", [](Recipe&) {});
        VERIFY_CONTAINS(
            messageOf([&] { document_.edit("bad", [](Recipe& recipe) {
                                recipe.band = {9, 3};
                            }); }), "band");
        QCOMPARE(document_.history().count(), 0);
        QVERIFY(!document_.recipe().band);
    }

    void onlyASaveThatWorkedClearsTheMark() {
        addClean(1);
        VERIFY_CONTAINS(messageOf([&] { document_.saveAs(document_.recipe().input); }), "flat.pgm");
        QVERIFY(document_.isModified());
        document_.saveAs(folder_ / "flat.hololoupe");
        QVERIFY(!document_.isModified());
    }
};

HOLOLOUPE_SUITE(DocumentTest, "document")

} // namespace hololoupe::test

#include "document_test.moc"
