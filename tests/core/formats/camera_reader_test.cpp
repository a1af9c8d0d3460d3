#include "tests/core/formats/reading.h"

#include <bit>
#include <nlohmann/json.hpp>

namespace hololoupe::test {

using namespace std::string_literals;

class CameraReaderTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

    std::filesystem::path file(const std::string& bytes) const { return folder_.write("film", bytes); }

    static void put(std::string& bytes, std::size_t offset, std::uint32_t number, std::size_t length = 4) {
        bytes.replace(offset, length, bytesOf<std::uint32_t>({number}), 0, length);
    }

    /// Holds two frames of 2 x 1.
    static std::string holo(int claimedFrames = 2) {
        std::string bytes = "HOLO" + std::string(60, 0);
        put(bytes, 6, 16, 2);
        put(bytes, 8, 2);
        put(bytes, 12, 1);
        put(bytes, 16, claimedFrames);
        return bytes + bytesOf<std::uint16_t>({1, 2, 3, 0x0104});
    }

    static constexpr int cineSetup = 84, cineTimes = 10500, cineTable = cineTimes + 32;

    /// Holds three frames of 2 x 2, behind annotations of different lengths.
    static std::string cine() {
        std::string bytes = "CI" + std::string(cineTable + 22, 0);
        const std::vector<std::pair<int, int>> fields = {{2, 44},
                                                         {20, 3},
                                                         {24, 44},
                                                         {28, cineSetup},
                                                         {32, cineTable},
                                                         {48, 2},
                                                         {52, 2},
                                                         {58, 16},
                                                         {64, 8},
                                                         {68, 50000},
                                                         {cineSetup + 142, cineTimes - cineSetup},
                                                         {cineSetup + 768, 100000}};
        for (const auto& [offset, number] : fields)
            put(bytes, offset, number);
        bytes.replace(cineSetup + 140, 2, "ST");
        for (std::uint16_t frame = 0; frame < 3; ++frame) {
            put(bytes, cineTable + 8 * frame, bytes.size());
            bytes += bytesOf<std::uint32_t>({8U + frame}) + std::string(frame, 0) +
                     bytesOf<std::uint32_t>({8}) + bytesOf<std::uint16_t>({frame, 10, 20, 4000});
        }
        return bytes;
    }

private slots:
    void readsEveryKindOfPgm() {
        QCOMPARE(valuesOf(file("P5\n# a 1\n2 #b\n1 255\n\n#")), (Floats{'\n', '#'}));
        QCOMPARE(valuesOf(file("P5\r\n2 1\r\n255\r\n\1\2")), (Floats{1, 2}));
        QCOMPARE(valuesOf(file("P5 2 1 4095 \x0f\xff\0\1"s)), (Floats{4095, 1}));
        QCOMPARE(valuesOf(file("P2 2 2 100\n0 7\n# row\n100 9")), (Floats{0, 7, 100, 9}));
        QCOMPARE(valuesOf(file("P3 1 1 65535 1 300 3\n"), 0, Channel::Green), Floats{300});
        QCOMPARE(valuesOf(file("P6 2 1 255\n\1\2\3\4\5\6"), 0, Channel::Blue), (Floats{3, 6}));
    }

    void refusesBadPgm() {
        VERIFY_CONTAINS(refusalOf(file("P5 900000 900000 255\n")), "900000");
        VERIFY_CONTAINS(refusalOf(file("P5 9000 9000 255\nab")), "cut short");
        VERIFY_CONTAINS(refusalOf(file("P2 2 1 255\n1 ")), "cut short");
        VERIFY_CONTAINS(refusalOf(file("P2 2 1 255\n1 256")), "does not fit");
        VERIFY_CONTAINS(refusalOf(file("P5 2 1 70000\nabcd")), "70000");
        VERIFY_CONTAINS(refusalOf(file("P5 two")), "damaged");
    }

    void readsHoloInEitherByteOrder() {
        std::string bytes = holo();
        QCOMPARE(valuesOf(file(bytes), 1), (Floats{3, 0x0104}));
        bytes[28] = 1;
        QCOMPARE(valuesOf(file(bytes), 1), (Floats{0x0300, 0x0401}));
    }

    void knowsEverySpellingOfTheHoloFooter() {
        for (const char* footer : {
                 R"({"lambda": 5e-7, "z": 0.25, "pixel_size": 12})",
                 R"({"compute_settings": {"image_rendering": {"lambda": 5e-7, "propagation_distance": 0.25}},
                     "info": {"pixel_pitch": {"x": 12}}})",
                 R"({"compute_settings": {"image_rendering": {"lambda": 5e-7, "z_distance": 0.25}},
                     "file_info": {"pixel_size": {"x": 12}}})",
                 R"({"compute settings": {"image rendering": {"lambda": 5e-7, "z distance": 0.25}},
                     "file info": {"pixel size": {"x": 12}}})",
             }) {
            const SourceInfo info = openSource(file(holo() + footer))->info();
            QCOMPARE(info.frames, 2);
            QVERIFY2(info.optics == (Optics{.wavelength = 5e-7, .pixel = 12e-6}) && info.z == 0.25, footer);
        }
        for (const char* footer :
             {"", R"({"lambda": 5e-7, )", R"({"lambda": 0, "z": 0, "pixel_size": "x"})"}) {
            const SourceInfo info = openSource(file(holo() + footer))->info();
            QVERIFY2(info.optics == Optics() && !info.z, footer);
        }
    }

    void takesTheTransformThatAHoloNames() {
        const auto named = [&](const std::string& name) {
            const std::string footer =
                nlohmann::json{{"compute_settings", {{"image_rendering", {{"space_transformation", name}}}}}}
                    .dump();
            return openSource(file(holo() + footer))->info().propagator;
        };
        QVERIFY(named("FRESNELTR") == Propagator::Fresnel && named("FFT1") == Propagator::Fresnel);
        QVERIFY(named("ANGULARSP") == Propagator::Angular);
        QVERIFY(!named("NONE"));
    }

    void opensAnInterruptedHolo() {
        const SourceInfo info = openSource(file(holo(500) + "a"))->info();
        QCOMPARE(info.frames, 2);
        VERIFY_CONTAINS(info.warnings.at(0).text.c_str(), "2 of its 500 frames");
        VERIFY_CONTAINS(refusalOf(file(holo().substr(0, 66))), "cut short");
    }

    void readsCineBottomRowFirst() {
        const auto source = openSource(file(cine()));
        QCOMPARE(source->info().frames, 3);
        QCOMPARE(source->info().frameRate, 1e5);
        QCOMPARE(source->info().optics.pixel, 20e-6);
        QCOMPARE(source->read(2, Channel::Luma).toFloats(), (Floats{20, 4000, 2, 10}));
    }

    void flipsACineAsItAsks() {
        std::string bytes = cine();
        put(bytes, cineSetup + 760, 1);
        QCOMPARE(valuesOf(file(bytes), 2), (Floats{2, 10, 20, 4000}));
        put(bytes, cineSetup + 756, 1);
        QCOMPARE(valuesOf(file(bytes), 2), (Floats{10, 2, 4000, 20}));
        const auto stored = openSource(file(bytes), {.reading = {.selection = {.isAsStored = true}}});
        QCOMPARE(stored->read(2, Channel::Luma).toFloats(), (Floats{20, 4000, 2, 10}));
    }

    void takesTheTrueRateOfACine() {
        std::string bytes = cine();
        put(bytes, cineSetup + 10388, std::bit_cast<std::uint32_t>(10.F));
        QCOMPARE(openSource(file(bytes))->info().frameRate, 1e4);

        const auto stamped = [&](std::uint64_t second, std::uint64_t third) {
            constexpr std::uint64_t start = 1700000000ULL << 32, tick = 1ULL << 22;
            bytes.replace(cineTimes, 32,
                          bytesOf<std::uint32_t>({32, 1002}) +
                              bytesOf<std::uint64_t>({start, start + second * tick, start + third * tick}));
            return openSource(file(bytes))->info();
        };
        QCOMPARE(stamped(1, 2).frameRate, 1024);
        QCOMPARE(stamped(1, 8).frameRate, 0);
        QCOMPARE(stamped(1, 8).timeOf(2), 8.0 / 1024);
    }

    void unpacksACineFromTheTopDown() {
        const auto packed = [&](int packing, std::string_view pixels) {
            std::string bytes = cine();
            put(bytes, 60, packing);
            return valuesOf(file(bytes.replace(bytes.size() - 8, pixels.size(), pixels)), 2);
        };
        QCOMPARE(packed(1024, "\x12\x34\x56\x78\x9a\xbc"), (Floats{0x123, 0x456, 0x789, 0xabc}));
        // The codes 64, 539, 1014 and 1023 are black, half the signal, white and beyond.
        QCOMPARE(packed(256, "\x10\x21\xbf\xdb\xff"), (Floats{64, 1102, 4064, 4095}));
    }

    void opensAnInterruptedCine() {
        const SourceInfo info = openSource(file(cine().substr(0, cine().size() - 1)))->info();
        QCOMPARE(info.frames, 2);
        VERIFY_CONTAINS(info.warnings.at(0).text.c_str(), "2 of its 3 frames");
        VERIFY_CONTAINS(refusalOf(file(cine().substr(0, cineTable + 30))), "cut short");
    }

    void refusesOtherCinesByName() {
        const auto refusalWith = [&](int offset, int number) {
            std::string bytes = cine();
            put(bytes, offset, number, 2);
            return refusalOf(file(bytes));
        };
        VERIFY_CONTAINS(refusalWith(4, 1), "JPEG");
        VERIFY_CONTAINS(refusalWith(58, 24), "colour");
        VERIFY_CONTAINS(refusalWith(60, 512), "packed");
        VERIFY_CONTAINS(refusalWith(48, 40000), "over the limit");
    }
};

HOLOLOUPE_SUITE(CameraReaderTest, "camera_reader")

} // namespace hololoupe::test

#include "camera_reader_test.moc"
