// What a device offers beyond single launches: a choice of device, batches, previews and kept waves.
#include "core/engine/propagation.h"
#include "kernels/api/launch.h"
#include "tests/support/backend_suite.h"
#include "tests/support/scenes.h"

#include <future>

namespace hololoupe::test {

class ContractTest : public BackendSuite {
    Q_OBJECT

    static bool areIdentical(const Picture& first, const Picture& second) {
        return std::ranges::equal(first.hostValues(), second.hostValues());
    }

private slots:
    void opensEachListedDeviceAndNoOther() {
        const Backend backend = fromName<Backend>(device()->info().backend);
        const std::vector<DeviceInfo> listed = survey(backend).devices;
        const int count = static_cast<int>(listed.size());
        for (int index = 0; index < count; ++index) {
            const std::shared_ptr<Device> opened = openDeviceAt(backend, index);
            QCOMPARE(opened->info().name, listed[index].name);
            const std::vector<float> values = {1, 2, 3};
            const auto throughAnotherThread = [&] {
                Buffer<float> buffer;
                buffer.upload(*opened, values.data(), values.size());
                return buffer.download(*opened, values.size());
            };
            QCOMPARE(std::async(std::launch::async, throughAnotherThread).get(), values);
        }
        QVERIFY_THROWS_EXCEPTION(Error, openDeviceAt(backend, count));
    }

    void reducesEachItemOfABatchIntoItsOwnSlot() {
        constexpr Size size{131, 7};
        constexpr int items = 40;
        std::vector<std::uint8_t> counts(items * size.area());
        for (std::size_t index = 0; index < counts.size(); ++index)
            counts[index] = 1 + index / size.area();
        Buffer<std::uint8_t> samples;
        const Buffer<float> none;
        Buffer<math::Tally> tallies;
        samples.upload(*device(), counts.data(), counts.size());
        tallies.setToZero(*device(), items + 2);
        reduce<math::tallyExposure>(*device(), {size, items}, {tallies, 1},
                                    math::FrameArgs{size.width, math::SamplesUInt8},
                                    inParts(samples, size.area()), none, none, Buffer<math::Tally>());
        const std::vector<math::Tally> found = tallies.download(*device(), items + 2);
        for (int slot = 0; slot <= items; ++slot)
            QCOMPARE(double{found[slot].first}, static_cast<double>(slot * size.area()));
        QCOMPARE(found.back().weight, 0.0f);
    }

    void refocusesEachWaveOfABatch() {
        constexpr int items = HL_PLANES + 2;
        constexpr Region region{3, 5, 17, 9};
        // A GPU has fused passes for the second size.
        for (const Size size : {Size{45, 30}, Size{256, 256}}) {
            for (const bool isComplex : {false, true}) {
                std::vector<float> floats;
                std::vector<Field> expected;
                for (int item = 0; item < items; ++item) {
                    Field wave = noise(size, item);
                    for (Value& value : wave.values) {
                        value = isComplex ? value : value.real();
                        floats.push_back(static_cast<float>(value.real()));
                        if (isComplex)
                            floats.push_back(static_cast<float>(value.imag()));
                    }
                    expected.push_back(reference::propagate(wave, lensless, 1e-4).cropped(region));
                }
                Buffer<float> waves;
                Buffer<math::Complex> spectra, planes;
                waves.upload(*device(), floats.data(), floats.size());
                device()->transformBatch(*waves, isComplex, size, items,
                                         *spectra.reserve(*device(), items * size.area()));
                const std::size_t area = region.size().area();
                device()->refocusBatch(*spectra, transferTo(Grid::periodic(size), lensless, 1e-4), items,
                                       region, math::ProjectField, *planes.reserve(*device(), items * area));
                const std::vector<math::Complex> found = planes.download(*device(), items * area);
                for (std::size_t index = 0; index < found.size(); ++index)
                    VERIFY_BELOW(std::abs(Value(found[index].re, found[index].im) -
                                          expected[index / area].values[index % area]),
                                 1e-4);
            }
        }
    }

    void aBatchHoldsThePicturesThatRenderingGives() {
        constexpr Size size{64, 48};
        constexpr Region crop{5, 7, 40, 30};
        Engine engine(device());
        for (const Pad pad : {Pad::None, Pad::Auto}) {
            const Recipe recipe{.optics = lensless, .pad = pad, .z = 1e-4, .crop = crop};
            const auto background = pad == Pad::None ? noise(size, 99).realImage() : nullptr;
            std::vector<Recording> frames(5);
            for (int seed = 0; seed < 5; ++seed) {
                Field frame = noise(size, seed, 1 + seed, 2 + seed);
                std::fill_n(frame.values.begin(), seed % 4, NAN);
                frames[seed] = {frame.realImage(), background};
            }
            QVERIFY(batchLengthOf(device()->info(), recipe, View::Field, size) >= frames.size());
            const Engine::RenderedBatch batch = engine.renderBatch(frames, recipe, View::Field);
            QCOMPARE(batch.findings.repairedPixels, 3);
            const Field all(batch.pictures->toImage());
            for (int index = 0; index < 5; ++index)
                VERIFY_BELOW(relativeError(all.cropped({0, index * crop.height, crop.width, crop.height}),
                                           render(frames[index], recipe, View::Field)),
                             1e-6);
        }
    }

    void aPreviewIsThePlaneWithoutItsFinestDetail() {
        constexpr Size size{128, 96};
        const Recording smooth{reference::bandPass(noise(size, 1), 0, 12).complexImage()};
        const Recipe recipe{.optics = lensless, .mode = Mode::Field, .pad = Pad::None, .z = 2e-3};
        const Field exact = render(smooth, recipe, View::Modulus);
        Engine engine(device());
        for (const int step : {1, 2, 4}) {
            QVERIFY(canPreview(recipe, View::Modulus, size, step));
            const auto preview = engine.preview(smooth, recipe, View::Modulus, {9, 30, 200, 41}, step);
            const Region region = preview->region();
            QVERIFY(region.x * step <= 9 && (region.x + region.width) * step == size.width);
            const Field expected = Field::of(region.size(), [&](int x, int y) {
                return exact.values[((region.y + y) * size.width + region.x + x) * step];
            });
            VERIFY_BELOW(relativeError(Field(preview->toImage()), expected), 1e-5);
        }
        QVERIFY(!canPreview(recipe, View::Unwrapped, size, 2));
        QVERIFY(!canPreview(recipe, View::Modulus, {127, 96}, 2));
    }

    void keptWavesGiveTheBitsOfFreshFits() {
        const Recording recording{noise({700, 64}, 1).realImage()};
        Recipe recipe{.optics = lensless, .z = 1e-4};
        for (const double x : {100, 350, 600, 110, 2, 340, -5000})
            recipe.cleans.push_back({{x, 30}, 50e-6, 5});
        Engine keeping(device());
        for (const int switched : {0, 3, 0, 1, 6, 3, 4, 1, 4}) {
            recipe.cleans[switched].enabled = !recipe.cleans[switched].enabled;
            QVERIFY(areIdentical(*keeping.render(recording, recipe, View::Modulus),
                                 *Engine(device()).render(recording, recipe, View::Modulus)));
        }
    }

    void aCleanReturnsItsObjectsWave() {
        constexpr Size size{128, 128};
        constexpr double z = 300e-6;
        Field object = noise(size, 0);
        for (int y = 0; y < size.height; ++y)
            for (int x = 0; x < size.width; ++x)
                object.values[y * size.width + x] = std::hypot(x - 60, y - 70) < 3.5 ? 0.5 : 1;
        Field hologram = reference::propagate(object, lensless, -z);
        for (Value& value : hologram.values)
            value = std::norm(value);
        const Recipe recipe{.optics = lensless, .pad = Pad::None, .cleans = {{{60, 70}, z, 5}}};
        const std::vector<OutlinedObject> removed = Engine(device()).layersIn({hologram.realImage()}, recipe);
        QCOMPARE(removed.size(), 1u);
        const Region region = removed.front().wave.region;
        const auto& wave = removed.front().wave.values;
        const Field expected = object.cropped(region);
        for (std::size_t index = 0; index < region.size().area(); ++index)
            VERIFY_BELOW(std::abs(1.0 + Value(wave[index]) - expected.values[index]), 0.05);
    }
};

HOLOLOUPE_SUITE(ContractTest, "contract")

} // namespace hololoupe::test

#include "contract_test.moc"
