#include "core/engine/propagation.h"
#include "kernels/api/launch.h"
#include "tests/support/backend_suite.h"
#include "tests/support/scenes.h"

namespace hololoupe::test {

class DeviceTest : public BackendSuite {
    Q_OBJECT

private slots:
    void findsThePhaseAllRoundTheCircle() {
        std::vector<math::Complex> wave = {{1, 0}, {0, 1}, {-1, 0}, {-1, -0.0f}, {0, -1}, {0, 0}};
        std::vector<double> expected = {0, pi / 2, pi, pi, -pi / 2, 0};
        for (int degrees = -179; degrees < 180; ++degrees) {
            const std::complex<float> value(std::polar(std::pow(10.0, degrees % 9), degrees * pi / 180));
            wave.push_back({value.real(), value.imag()});
            expected.push_back(degrees * pi / 180);
        }
        const int count = static_cast<int>(wave.size());
        Buffer<math::Complex> source;
        Buffer<float> phases;
        source.upload(*device(), wave.data(), count);
        run<math::project>(*device(), {count, 1},
                           math::ProjectArgs{count, 0, 0, count, 1, math::ProjectPhase},
                           recast<float>(source), phases.reserve(*device(), count));
        const std::vector<float> found = phases.download(*device(), count);
        for (int index = 0; index < count; ++index)
            VERIFY_BELOW(std::abs(found[index] - expected[index]), 1e-6);
    }

    void refocusesARegionAndWritesNothingBeyondIt() {
        constexpr Size size{45, 75};
        constexpr float guard = -77;
        constexpr std::size_t guards = 300;
        const Field wave = noise(size, 1), plane = reference::propagate(wave, lensless, 1e-4);
        Buffer<float> spectrum, values;
        const auto image = wave.complexImage();
        device()->upload(image->bytes().data(), image->bytes().size(),
                         *spectrum.reserve(*device(), 2 * size.area()));
        device()->transform(*spectrum, true, size, *spectrum);
        const math::Transfer transfer = transferTo(Grid::periodic(size), lensless, 1e-4);

        for (const Region region :
             {Region::whole(size), Region{3, 5, 17, 9}, Region{44, 74, 1, 1}, Region{0, 66, 45, 9}}) {
            for (const math::Projection projection : {math::ProjectReal, math::ProjectField}) {
                const std::size_t parts = projection == math::ProjectField ? 2 : 1,
                                  used = parts * region.size().area();
                std::vector<float> floats(used + guards, guard);
                values.upload(*device(), floats.data(), floats.size());
                device()->refocus(*spectrum, transfer, region, projection, *values);
                floats = values.download(*device(), floats.size());

                const Field expected = plane.cropped(region);
                for (std::size_t index = 0; index < used; ++index) {
                    const Value value = expected.values[index / parts];
                    VERIFY_BELOW(std::abs(floats[index] - (index % parts == 0 ? value.real() : value.imag())),
                                 1e-5);
                }
                QVERIFY(std::ranges::all_of(std::span(floats).subspan(used),
                                            [](float value) { return value == guard; }));
            }
        }
    }

    void reducesEveryPixelOnceIntoItsOwnSlot() {
        for (const Size size :
             {Size{1, 1}, Size{63, 1}, Size{1, 257}, Size{65, 33}, Size{1021, 769}, Size{3, 30011}}) {
            // Small whole numbers, whose sum is exact in single precision in any order.
            std::vector<std::uint8_t> counts(size.area());
            double sum = 0;
            for (std::size_t index = 0; index < counts.size(); ++index)
                sum += counts[index] = 1 + index % 13;
            Buffer<std::uint8_t> samples;
            const Buffer<float> none;
            Buffer<math::Tally> tallies;
            samples.upload(*device(), counts.data(), counts.size());
            tallies.setToZero(*device(), 3);
            reduce<math::tallyExposure>(*device(), size, {tallies, 1},
                                        math::FrameArgs{size.width, math::SamplesUInt8}, samples, none, none,
                                        Buffer<math::Tally>());
            const std::vector<math::Tally> found = tallies.download(*device(), 3);
            QCOMPARE(double{found[1].weight}, static_cast<double>(size.area()));
            QCOMPARE(double{found[1].first}, sum);
            QVERIFY(found[0].weight == 0 && found[2].weight == 0);
        }
    }
};

HOLOLOUPE_SUITE(DeviceTest, "device")

} // namespace hololoupe::test

#include "device_test.moc"
