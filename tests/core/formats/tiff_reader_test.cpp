#include "tests/core/formats/reading.h"
#include "tests/core/formats/tiff_fixture.h"

#include <numeric>

namespace hololoupe::test {

class TiffReaderTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

    std::filesystem::path tiff(const std::vector<PageFixture>& pages, const char* mode = "w") const {
        writeTiffFixture(folder_ / "image.tif", pages, mode);
        return folder_ / "image.tif";
    }

private slots:
    void readsEverySampleType() {
        struct Case {
            std::string name;
            int bits;
            int format;
            std::string stored;
            Floats values;
        };
        const std::vector<Case> cases = {
            {"uint1", 1, SAMPLEFORMAT_UINT, std::string(1, 0x40), {0, 1}},
            {"uint4", 4, SAMPLEFORMAT_UINT, "\xf3", {15, 3}},
            {"uint8", 8, SAMPLEFORMAT_UINT, "\x01\xff", {1, 255}},
            {"uint12", 12, SAMPLEFORMAT_UINT, "\xab\xc1\x23", {0xabc, 0x123}},
            {"uint16", 16, SAMPLEFORMAT_UINT, bytesOf<std::uint16_t>({258, 65535}), {258, 65535}},
            {"uint24", 24, SAMPLEFORMAT_UINT, "\x01\x02\x03\x04\x05\xf6", {0x030201, 0xf60504}},
            {"uint32", 32, SAMPLEFORMAT_UINT, bytesOf<std::uint32_t>({7, 1U << 31}), {7, 0x1p31}},
            {"int8", 8, SAMPLEFORMAT_INT, "\x80\x7f", {-128, 127}},
            {"int12", 12, SAMPLEFORMAT_INT, "\xff\xe1\x23", {-2, 0x123}},
            {"int16", 16, SAMPLEFORMAT_INT, bytesOf<std::int16_t>({-300, 300}), {-300, 300}},
            {"int32", 32, SAMPLEFORMAT_INT, bytesOf<std::int32_t>({-70000, 5}), {-70000, 5}},
            {"float16", 16, SAMPLEFORMAT_IEEEFP, bytesOf<std::uint16_t>({0x3e00, 0xc000}), {1.5, -2}},
            {"float32", 32, SAMPLEFORMAT_IEEEFP, bytesOf<float>({0.1F, -1e9F}), {0.1F, -1e9F}},
            {"float64", 64, SAMPLEFORMAT_IEEEFP, bytesOf<double>({0.25, -3}), {0.25, -3}},
        };
        for (const char* mode : {"wl", "wb", "wl8", "wb8"}) {
            for (const Case& each : cases) {
                const auto file =
                    tiff({{.bits = each.bits, .format = each.format, .chunks = {each.stored}}}, mode);
                QCOMPARE(openSource(file)->info().samples, each.name);
                QVERIFY2(valuesOf(file) == each.values, (each.name + ' ' + mode).c_str());
            }
        }
    }

    void keepsCameraSamplesThroughStripsAndCodecs() {
        for (const int codec :
             {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_PACKBITS}) {
            const auto file =
                tiff({{.height = 3,
                       .bits = 16,
                       .compression = codec,
                       .rowsPerStrip = 2,
                       .chunks = {bytesOf<std::uint16_t>({1, 2, 3, 4}), bytesOf<std::uint16_t>({5, 600})}}});
            const Image image = openSource(file)->read(0, Channel::Luma);
            QVERIFY(image.holds<std::uint16_t>());
            QCOMPARE(image.toFloats(), (Floats{1, 2, 3, 4, 5, 600}));
        }
    }

    void cutsTilesToTheImage() {
        std::string left(256, 0);
        std::iota(left.begin(), left.end(), 0);
        const Floats values = valuesOf(
            tiff({{.width = 17, .height = 2, .tileSide = 16, .chunks = {left, std::string(256, 99)}}}));
        QCOMPARE(Floats(values.begin() + 15, values.begin() + 19), (Floats{15, 99, 16, 17}));
        QCOMPARE(values.back(), 99.F);
    }

    void separatesChannels() {
        for (const bool planar : {false, true}) {
            const auto chunks = planar ? std::vector<std::string>{"\1\4", "\2\4", "\3\4"}
                                       : std::vector<std::string>{"\1\2\3\4\4\4"};
            const auto file =
                tiff({{.photometric = PHOTOMETRIC_RGB, .samples = 3, .planar = planar, .chunks = chunks}});
            QVERIFY(openSource(file)->info().colour);
            QCOMPARE(valuesOf(file, 0, Channel::Red), (Floats{1, 4}));
            QCOMPARE(valuesOf(file, 0, Channel::Blue), (Floats{3, 4}));
            QCOMPARE(valuesOf(file), (Floats{1.815F, 4}));
        }
        QCOMPARE(valuesOf(tiff({{.samples = 2, .chunks = {"\1\7\2\7"}}})), (Floats{1, 2}));
    }

    void resolvesPalettes() {
        PageFixture page{.bits = 1, .photometric = PHOTOMETRIC_PALETTE, .chunks = {"\x80"}};
        page.palette = {0, 257, 0, 2 * 257, 65535, 0};
        QCOMPARE(valuesOf(tiff({page}), 0, Channel::Blue), (Floats{0, 255}));
        page.palette = {256, 512, 256, 512, 256, 512};
        QCOMPARE(valuesOf(tiff({page})), (Floats{2, 1}));
        QVERIFY(!openSource(tiff({page}))->info().colour);
        page.palette = {1000, 3001, 1000, 3001, 1000, 3001};
        QCOMPARE(valuesOf(tiff({page})), (Floats{3001, 1000}));
    }

    void turnsMinIsWhite() {
        QCOMPARE(valuesOf(tiff({{.bits = 4, .photometric = PHOTOMETRIC_MINISWHITE, .chunks = {"\xf3"}}})),
                 (Floats{0, 12}));
        QCOMPARE(valuesOf(tiff({{.bits = 32,
                                 .format = SAMPLEFORMAT_IEEEFP,
                                 .photometric = PHOTOMETRIC_MINISWHITE,
                                 .chunks = {bytesOf<float>({1, -2})}}})),
                 (Floats{-1, 2}));
    }

    void convertsJpegYCbCr() {
        std::string orange;
        for (int pixel = 0; pixel < 256; ++pixel)
            orange += "\xc8\x64\x14";
        const auto file = tiff({{.width = 16,
                                 .height = 32,
                                 .photometric = PHOTOMETRIC_YCBCR,
                                 .samples = 3,
                                 .compression = COMPRESSION_JPEG,
                                 .chunks = {orange, std::string(768, 0)}}});
        VERIFY_BELOW(std::abs(valuesOf(file, 0, Channel::Red).front() - 200), 3);
        VERIFY_BELOW(std::abs(valuesOf(file, 0, Channel::Blue).front() - 20), 3);
        VERIFY_BELOW(valuesOf(file, 0, Channel::Red).back(), 3);
    }

    void seeksAmongPagesAndSkipsThumbnails() {
        std::vector<PageFixture> pages;
        for (char page = 0; page < 50; ++page) {
            pages.push_back({.width = 1, .thumbnail = true, .chunks = {"\xff"}});
            pages.push_back({.chunks = {{page, 1}}});
        }
        const auto source = openSource(tiff(pages));
        QCOMPARE(source->info().frames, 50);
        QVERIFY(source->info().warnings.empty());
        for (const int page : {37, 2, 49, 37, 0})
            QCOMPARE(source->read(page, Channel::Luma).toFloats(), (Floats{static_cast<float>(page), 1}));
    }

    void warnsOfPagesOfAnotherSize() {
        const SourceInfo info = openSource(tiff({{.chunks = {"ab"}}, {.width = 1, .chunks = {"c"}}}))->info();
        QCOMPARE(info.frames, 1);
        VERIFY_CONTAINS(info.warnings.at(0).text.c_str(), "1 of the file's 2 pages");
    }

    void readsImageJStacksWithOneDirectory() {
        // The strip is longer than the page, which puts the other frames behind the first.
        PageFixture page{.bits = 16,
                         .description = "ImageJ=1.53t\nimages=3\n",
                         .chunks = {bytesOf<std::uint16_t>({1, 2, 3, 4, 5, 600})}};
        for (const char* mode : {"wl", "wb"}) {
            QCOMPARE(openSource(tiff({page}, mode))->info().frames, 3);
            QCOMPARE(valuesOf(tiff({page}, mode), 2), (Floats{5, 600}));
        }
        page.description = "ImageJ=1.53t\nimages=3000\n";
        const SourceInfo info = openSource(tiff({page}))->info();
        QCOMPARE(info.frames, 3);
        VERIFY_CONTAINS(info.warnings.at(0).text.c_str(), "holds 3 of its 3000 frames");
    }

    void keepsThePagesBeforeABreak() {
        const std::string whole =
            contentsOf(tiff({{.chunks = {"ab"}}, {.chunks = {"cd"}}, {.chunks = {"ef"}}}));
        const auto source = openSource(folder_.write("cut.tif", whole.substr(0, whole.size() - 40)));
        QCOMPARE(source->info().frames, 2);
        VERIFY_CONTAINS(source->info().warnings.at(0).text.c_str(), "nothing after page 2");
        QCOMPARE(source->read(1, Channel::Luma).toFloats(), (Floats{'c', 'd'}));
    }

    void takesCalibrations() {
        struct Case {
            std::string description;
            double resolution;
            double pixel;
            double frameRate;
        };
        const std::vector<Case> cases = {
            {"ImageJ=1.53t\nunit=micron\nfinterval=0.02\nfps=7\n", 1 / 2.2, 2.2e-6, 50},
            {"ImageJ=1.53t\nunit=\\u00B5m\nfinterval=4\ntunit=ms\n", 4, 0.25e-6, 250},
            {"ImageJ=1.53t\nunit=mm\nfps=7\n", 200, 5e-6, 7},
            {"ImageJ=1.53t\nunit=inch\n", 300, 0, 0},
            {"ImageJ=1.53t\nunit=cm\n", 72 / 2.54, 0, 0},
            {"ImageJ=1.53t\nunit=um\n", 0, 0, 0},
            {"", 96, 0, 0},
            {R"(<OME><Pixels PhysicalSizeX="0.5" TimeIncrement="0.1"/></OME>)", 72, 0.5e-6, 10},
            {R"(<OME><Pixels PhysicalSizeXUnit="nm" PhysicalSizeX="110"/></OME>)", 0, 110e-9, 0},
            {R"(<OME><Pixels PhysicalSizeX="2" PhysicalSizeXUnit="µm"/></OME>)", 0, 2e-6, 0},
            {R"(<OME><Pixels PhysicalSizeX="2" PhysicalSizeY="3"/></OME>)", 0, 2e-6, 0},
        };
        for (const auto& [description, resolution, pixel, frameRate] : cases) {
            const SourceInfo info =
                openSource(tiff({{.description = description, .resolution = resolution, .chunks = {"ab"}}}))
                    ->info();
            QVERIFY2(std::abs(info.optics.pitch() - pixel) < 1e-15, description.c_str());
            QCOMPARE(info.frameRate, frameRate);
        }
    }

    void readsMicroManagersSummary() {
        // The summary starts 32 bytes into the file, where this fixture has its pixels.
        const std::string summary = R"({"PixelSize_um": 0.65, "Interval_ms": 40})";
        const std::string strip =
            std::string(24, 0) + bytesOf<std::size_t>({summary.size() << 32 | 2355492}) + summary;
        const SourceInfo info = openSource(tiff({{.chunks = {strip}}}))->info();
        QCOMPARE(info.optics.pixel * 1e6, 0.65);
        QCOMPARE(info.frameRate, 25.0);
    }

    void refusesWhatItWouldMisread() {
        VERIFY_CONTAINS(refusalOf(tiff({{.depth = 5, .chunks = {"ab"}}})), "a volume of 5 planes");
        VERIFY_CONTAINS(refusalOf(tiff({{.bits = 16,
                                         .photometric = PHOTOMETRIC_SEPARATED,
                                         .samples = 4,
                                         .chunks = {std::string(16, 'a')}}})),
                        "save it as grey or RGB");
    }

    void refusesDamage() {
        const std::string whole = contentsOf(tiff({{.chunks = {"ab"}}, {.chunks = {"cd"}}}));
        VERIFY_CONTAINS(refusalOf(folder_.write("cut.tif", whole.substr(0, 12))), "cut short or damaged (");
        VERIFY_CONTAINS(refusalOf(tiff({{.width = 900, .height = 16, .chunks = {"ab"}}})), "cut short");
    }

    void refusesWhatIsTooLargeToBeTrue() {
        VERIFY_CONTAINS(refusalOf(tiff({{.width = 40000, .chunks = {"ab"}}})), "over the limit");
        VERIFY_CONTAINS(refusalOf(tiff({{.width = 16000,
                                         .height = 16000,
                                         .compression = COMPRESSION_LZW,
                                         .rowsPerStrip = 16000,
                                         .chunks = {"ab"}}})),
                        "cannot hold");
    }
};

HOLOLOUPE_SUITE(TiffReaderTest, "tiff_reader")

} // namespace hololoupe::test

#include "tiff_reader_test.moc"
