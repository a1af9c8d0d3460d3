#include "core/engine/propagation.h"
#include "kernels/api/launch.h"
#include "tests/support/backend_suite.h"
#include "tests/support/reference_fourier.h"
#include "tests/support/scenes.h"

namespace hololoupe::test {
namespace {

constexpr Size planeSize{83, 41};
constexpr Region scoredArea{3, 2, 71, 37};
constexpr math::ScoreArgs scoreArgs{planeSize.width, scoredArea.x, scoredArea.y, 1, 1, 30.5f, 12, 14};

/// Lies on both sides of the modulus 1.
const Field& roughPlane() {
    static const Field plane = noise(planeSize, 5, 0.1, 1.2);
    return plane;
}

Field passivePlane() {
    return roughPlane().map([](Value value) { return value / std::max(std::abs(value), 1.0); });
}

Field modulusOf(const Field& field) {
    return field.map([](Value value) { return std::abs(value); });
}

double slopeSquared(const Field& field, int x, int y) {
    return std::norm(field(x + 1, y) - field(x - 1, y)) + std::norm(field(x, y + 1) - field(x, y - 1));
}

/// How far a kernel's sum over the area is from that of `term`, relative to it.
double errorOfSum(float found, const std::function<double(int, int)>& term) {
    double sum = 0;
    for (int y = scoredArea.y; y < scoredArea.y + scoredArea.height; ++y)
        for (int x = scoredArea.x; x < scoredArea.x + scoredArea.width; ++x)
            sum += term(x, y);
    return std::abs(found / sum - 1);
}

double errorOfSlopes(float found, const Field& field, int power) {
    return errorOfSum(found, [&](int x, int y) { return std::pow(slopeSquared(field, x, y), power / 2); });
}

} // namespace

class FocusKernelsTest : public BackendSuite {
    Q_OBJECT

    Buffer<math::Complex> uploadedPlane() const {
        std::vector<math::Complex> values;
        for (const Value value : roughPlane().values)
            values.push_back({static_cast<float>(value.real()), static_cast<float>(value.imag())});
        Buffer<math::Complex> plane;
        plane.upload(*device(), values.data(), values.size());
        return plane;
    }

    template <auto kernel, class Pixel = math::Complex, class Args = math::ScoreArgs>
    math::Tally tally(const Args& args = scoreArgs) const {
        const Buffer<math::Complex> plane = uploadedPlane();
        Buffer<math::Tally> tallies;
        reduce<kernel>(*device(), scoredArea.size(), {tallies.reserve(*device(), 3), 2}, args,
                       recast<Pixel>(plane));
        return tallies.download(*device(), 3).back();
    }

private slots:
    void lighting() {
        const math::Tally found = tally<math::tallyLighting, float>(
            math::LightingArgs{planeSize.width, scoredArea.x, scoredArea.y, 1});
        VERIFY_BELOW(errorOfSum(found.weight, [](int x, int y) { return std::norm(roughPlane()(x, y)); }),
                     1e-5);
        VERIFY_BELOW(errorOfSum(found.first, [](int x, int y) { return roughPlane()(x, y).real(); }), 1e-5);
        VERIFY_BELOW(errorOfSum(found.second, [](int x, int y) { return roughPlane()(x, y).imag(); }), 1e-5);
    }

    void filterKeepsTheLevelOutsideTheBand() {
        const math::Transfer band =
            withBand(identityTransfer(Grid::periodic(planeSize)), Band{2.5, 30.5}, planeSize.width);
        const Buffer<math::Complex> spectrum = uploadedPlane();
        Buffer<math::Complex> filtered;
        run<math::filterForFocus>(*device(), planeSize, math::FocusFilterArgs{band, 0.7f, 6, 2, -1, 1},
                                  spectrum, filtered.reserve(*device(), planeSize.area()));
        const std::vector<math::Complex> values = filtered.download(*device(), planeSize.area());
        const Field found = Field::of(planeSize, [&](int x, int y) {
            return Value(values[y * planeSize.width + x].re, values[y * planeSize.width + x].im);
        });
        Field expected = Field::of(planeSize, [](int x, int y) {
            const double f = std::hypot(reference::frequency(x, planeSize.width),
                                        reference::frequency(y, planeSize.height));
            const auto gaussian = [&](double sigma) { return std::exp(-2 * std::pow(pi * sigma * f, 2)); };
            const bool passes = f * planeSize.width > 2.5 && f * planeSize.width < 30.5;
            return roughPlane()(x, y) * Value(2, -1) * (passes ? gaussian(0.7) * (1 - gaussian(6)) : 0);
        });
        expected(0, 0) = static_cast<double>(planeSize.area());
        VERIFY_BELOW(largestDifference(found, expected), 1e-5);
    }

    void binningAndRoot() {
        const Size size{planeSize.width / 3, planeSize.height / 3};
        const Buffer<math::Complex> plane = uploadedPlane();
        Buffer<float> binned, roots;
        run<math::binWave>(*device(), size, math::BinArgs{planeSize.width, size.width, 3, 1},
                           recast<float>(plane), binned.reserve(*device(), 2 * size.area()));
        run<math::takeRoot>(*device(), {2 * size.width, size.height}, math::RootArgs{2 * size.width}, binned,
                            roots.reserve(*device(), 2 * size.area()));
        const std::vector<float> values = roots.download(*device(), 2 * size.area());
        const Field found = Field::of(size, [&](int x, int y) {
            return Value(values[2 * (y * size.width + x)], values[2 * (y * size.width + x) + 1]);
        });
        const Field expected = Field::of(size, [](int x, int y) {
            Value sum = 0;
            for (int index = 0; index < 9; ++index)
                sum += roughPlane()(3 * x + index % 3, 3 * y + index / 3);
            return Value(std::sqrt(sum.real() / 9), std::sqrt(sum.imag() / 9));
        });
        VERIFY_BELOW(largestDifference(found, expected), 1e-5);
    }

    void slopes() {
        const math::Tally found = tally<math::tallySlopes>();
        VERIFY_BELOW(errorOfSlopes(found.weight, roughPlane(), 2), 1e-5);
        VERIFY_BELOW(errorOfSlopes(found.first, passivePlane(), 4), 1e-5);
        VERIFY_BELOW(errorOfSlopes(16 * found.second, passivePlane().intensity(), 4), 1e-5);
    }

    void darkShare() {
        const math::Tally found = tally<math::tallyDarkShare>();
        VERIFY_BELOW(errorOfSlopes(found.weight, passivePlane(), 4), 1e-5);
        VERIFY_BELOW(errorOfSlopes(found.first, modulusOf(passivePlane()), 4), 1e-5);
    }

    void diskEdges() {
        const Field passive = passivePlane();
        const auto inDisk = [&](int x, int y) {
            const bool inside = std::hypot(x - scoredArea.x - 30.5, y - scoredArea.y - 12) <= 14;
            return inside ? std::pow(slopeSquared(passive, x, y), 4) : 0;
        };
        VERIFY_BELOW(errorOfSum(tally<math::tallyDiskEdges>().first, inDisk), 1e-5);
    }

    void gradient() {
        const Field modulus = modulusOf(roughPlane());
        const auto sobel = [&](int x, int y) {
            Value sum = 0;
            for (int dy = -1; dy <= 1; ++dy)
                for (int dx = -1; dx <= 1; ++dx)
                    sum += modulus(x + dx, y + dy) * Value(dx * (2 - std::abs(dy)), dy * (2 - std::abs(dx)));
            return std::abs(sum);
        };
        const math::Tally found = tally<math::tallyGradient>();
        QCOMPARE(found.weight, static_cast<float>(scoredArea.size().area()));
        VERIFY_BELOW(errorOfSum(found.first, sobel), 1e-5);
        VERIFY_BELOW(errorOfSum(found.second, [&](int x, int y) { return std::pow(sobel(x, y), 2); }), 1e-5);
    }

    void contrast() {
        const auto change = [](int x, int y) { return std::abs(roughPlane()(x, y)) - 1; };
        const math::Tally found = tally<math::tallyContrast>();
        VERIFY_BELOW(errorOfSum(found.first, change), 1e-4);
        VERIFY_BELOW(errorOfSum(found.second, [&](int x, int y) { return std::pow(change(x, y), 2); }), 1e-5);
        const double peak = largestDifference(roughPlane().cropped(scoredArea), Field(scoredArea.size(), 1));
        VERIFY_BELOW(std::abs(std::sqrt(found.peak) - peak), 1e-5);
    }
};

HOLOLOUPE_SUITE(FocusKernelsTest, "focus_kernels")

} // namespace hololoupe::test

#include "focus_kernels_test.moc"
