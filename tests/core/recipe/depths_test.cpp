#include "core/recipe/depths.h"
#include "tests/support/suite.h"

namespace hololoupe::test {

class DepthsTest : public QObject {
    Q_OBJECT

    static constexpr Optics optics{500e-9, 2e-6}; // The depth of field is 32 µm.
    static constexpr Size size{1000, 800};

private slots:
    void theRangeFollowsTheOpticsUnlessItIsGiven() {
        QCOMPARE(depthRangeOf({.optics = optics}, size), (DepthRange{0, 64e-3}));
        QCOMPARE(depthRangeOf({.optics = optics, .mode = Mode::Field}, size), (DepthRange{-64e-3, 64e-3}));
        QCOMPARE(depthRangeOf({.optics = optics, .depthRange = DepthRange{1, 2}}, size), (DepthRange{1, 2}));
    }

    void evenDepthsIncludeBothEnds() {
        QCOMPARE(evenDepths({.depthRange = DepthRange{-1, 2}, .planes = 4}, size),
                 (std::vector<double>{-1, 0, 1, 2}));
        QCOMPARE(evenDepths({}, size).size(), std::size_t{101});
    }

    void searchDepthsWidenWithDistance() {
        const std::vector<double> depths = searchDepths(optics, {-1e-3, 50e-3});
        QCOMPARE(depths.front(), -1e-3);
        QCOMPARE(depths.back(), 50e-3);
        for (std::size_t plane = 1; plane < depths.size(); ++plane) {
            const double expected = std::hypot(32e-6, 0.04 * (depths[plane] + depths[plane - 1]) / 2);
            VERIFY_BELOW(std::abs((depths[plane] - depths[plane - 1]) / expected - 1), 0.01);
        }
    }

    void theScaleGoesThereAndBack() {
        const DepthScale scale(optics, {0, 50e-3});
        QCOMPARE(scale.depthAt(1), 50e-3);
        QCOMPARE(scale.depthAt(scale.fractionAt(3e-3)), 3e-3);
        VERIFY_BELOW(scale.depthAt(0.5), 10e-3);
    }
};

HOLOLOUPE_SUITE(DepthsTest, "depths")

} // namespace hololoupe::test

#include "depths_test.moc"
