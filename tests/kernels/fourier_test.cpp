#include "core/engine/propagation.h"
#include "tests/kernels/emulated_gpu.h"
#include "tests/support/backend_suite.h"
#include "tests/support/reference_fourier.h"
#include "tests/support/scenes.h"

#include <random>

namespace hololoupe::test {

/// At the sizes that the GPUs transform with their own kernels. The CPU's turn also runs those, emulated.
class FourierTest : public BackendSuite {
    Q_OBJECT

    std::vector<std::shared_ptr<Device>> subjects() const {
        if (device()->info().backend == "cpu")
            return {device(), std::make_shared<EmulatedGpu>()};
        return {device()};
    }

    static Buffer<math::Complex> uploaded(Device& subject, const Field& wave, bool isComplex) {
        const auto image = isComplex ? wave.complexImage() : wave.realImage();
        Buffer<math::Complex> values;
        subject.upload(image->bytes().data(), image->bytes().size(),
                       *values.reserve(subject, wave.size.area()));
        subject.finish();
        return values;
    }

    static Buffer<math::Complex> spectrumOf(Device& subject, const Field& wave, bool isComplex) {
        Buffer<math::Complex> values = uploaded(subject, wave, isComplex);
        subject.transform(*values, isComplex, wave.size, *values);
        return values;
    }

    static Field fieldOf(Device& subject, const Buffer<math::Complex>& buffer, Size size) {
        const std::vector<math::Complex> values = buffer.download(subject, size.area());
        return Field::of(size, [&](int x, int y) {
            return Value(values[y * size.width + x].re, values[y * size.width + x].im);
        });
    }

private slots:
    void everyRadixMatchesTheReference() {
        for (const std::shared_ptr<Device>& subject : subjects()) {
            std::vector<Size> sizes{{256, 256}};
            if (subject->info().isGpu)
                sizes.insert(sizes.end(), {{48, 64},
                                           {80, 96},
                                           {112, 128},
                                           {160, 384},
                                           {640, 48},
                                           {896, 48},
                                           {1280, 48},
                                           {2048, 48}});
            if (device()->info().isGpu)
                sizes.insert(sizes.end(), {{512, 768},
                                           {1792, 1280},
                                           {2560, 256},
                                           {256, 3072},
                                           {256, 7168},
                                           {8192, 256},
                                           {1024, 2048},
                                           {256, 4096},
                                           {448, 896}});
            for (const Size size : sizes) {
                for (const bool isComplex : {false, true}) {
                    const Field wave = noise(size, 1, -1, 1).map([&](Value value) {
                        return isComplex ? value : value.real();
                    });
                    const Field found =
                        fieldOf(*subject, spectrumOf(*subject, wave, isComplex), storedSize(*subject, size));
                    VERIFY_BELOW(relativeError(subject->transposesSpectra() ? found.transposed() : found,
                                               reference::transform(wave)),
                                 2e-6);
                }
            }
        }
    }

    void aBatchHasTheBitsOfSingleTransforms() {
        constexpr Size size{96, 64};
        const Field two = noise({size.width, 2 * size.height}, 4);
        for (const std::shared_ptr<Device>& subject : subjects()) {
            Buffer<math::Complex> spectra;
            subject->transformBatch(*uploaded(*subject, two, false), false, size, 2,
                                    *spectra.reserve(*subject, 2 * size.area()));
            const Buffer<math::Complex> single =
                spectrumOf(*subject, two.cropped(Region::whole(size)), false);
            QVERIFY(fieldOf(*subject, spectra, size).values == fieldOf(*subject, single, size).values);
        }
    }

    void aStackHoldsTheRegionOfEachPlane() {
        constexpr Size size{128, 96};
        constexpr Region region{7, 11, 61, 70};
        const Field wave = noise(size, 2);
        for (const std::shared_ptr<Device>& subject : subjects()) {
            const Buffer<math::Complex> spectrum = spectrumOf(*subject, wave, true);
            for (const int high : {3, 8, 17, 200}) {
                std::array<math::Transfer, HL_PLANES> transfers;
                for (int plane = 0; plane < HL_PLANES; ++plane)
                    transfers[plane] = withBand(transferTo(Grid::periodic(size), lensless, plane * 50e-6),
                                                Band{1, 1.0 * high}, size.width);
                Buffer<math::Complex> stack;
                subject->refocusStack(*spectrum, transfers.data(), HL_PLANES, region, math::ProjectField,
                                      *stack.reserve(*subject, HL_PLANES * region.size().area()));
                const Field found = fieldOf(*subject, stack, {region.width, HL_PLANES * region.height});
                for (const int plane : {0, 1, HL_PLANES - 1})
                    VERIFY_BELOW(
                        relativeError(
                            found.cropped({0, plane * region.height, region.width, region.height}),
                            reference::propagate(reference::bandPass(wave, 1, high), lensless, plane * 50e-6)
                                .cropped(region)),
                        1e-5);
            }
        }
    }

    void aPatchPropagatesLikeAGridThatIsZeroAroundIt() {
        std::mt19937 random(1);
        const auto regionIn = [&](Size size) {
            const int width = 1 + static_cast<int>(random() % size.width),
                      height = 1 + static_cast<int>(random() % size.height);
            return Region{static_cast<int>(random() % (size.width - width + 1)),
                          static_cast<int>(random() % (size.height - height + 1)), width, height};
        };
        for (const std::shared_ptr<Device>& subject : subjects()) {
            std::vector<Size> sizes{{96, 80}, {64, 256}};
            if (subject == device())
                sizes.insert(sizes.end(), {{45, 30}, {3, 2}});
            for (const Size size : sizes) {
                const Field all = noise(size, 3);
                for (const Region lit :
                     {Region::whole(size), regionIn(size), regionIn(size), Region{-9, 500, 0, 4}}) {
                    const double high = lit.empty() || random() % 2 == 0 ? 1e4 : 13;
                    const Region region = regionIn(size);
                    Buffer<math::Complex> values = uploaded(*subject, all, true);
                    subject->propagate(
                        {*values, lit, lit.y * size.width + lit.x, size.width},
                        withBand(transferTo(Grid::periodic(size), lensless, 1e-4), Band{0, high}, size.width),
                        region, *values);
                    const Field wave = Field::of(size, [&](int x, int y) {
                        return lit.contains(x, y) ? all.values[y * size.width + x] : Value();
                    });
                    const Field expected =
                        reference::propagate(reference::bandPass(wave, 0, high), lensless, 1e-4)
                            .cropped(region);
                    const Field found = fieldOf(*subject, values, region.size());
                    for (std::size_t pixel = 0; pixel < found.values.size(); ++pixel)
                        VERIFY_BELOW(std::abs(found.values[pixel] - expected.values[pixel]), 2e-5);
                }
            }
        }
    }

    void theFusedPassesServeCommonCamerasAndEveryWindow() {
        if (device()->info().backend != "cpu")
            QSKIP("the choice of passes is the same on every GPU");
        EmulatedGpu gpu(false);
        std::vector<Size> grids;
        for (const Size camera : {Size{640, 480},
                                  {720, 540},
                                  {1280, 1024},
                                  {1440, 1080},
                                  {1920, 1200},
                                  {2448, 2048},
                                  {4000, 3000}})
            for (const double z : {0.0, 5e-3, 1.0})
                grids.push_back(Grid::padded(camera, lensless, z).size);
        for (int needed = 1; needed < 2000; needed += 15)
            grids.push_back({windowLength(needed), windowLength(needed)});
        for (const Size grid : grids) {
            const std::unique_ptr<Memory> wave = gpu.allocate(grid.area() * sizeof(math::Complex));
            QCOMPARE(messageOf([&] { gpu.transform(*wave, true, grid, *wave); }), messageOf([] {}));
        }
    }
};

HOLOLOUPE_SUITE(FourierTest, "fourier")

} // namespace hololoupe::test

#include "fourier_test.moc"
