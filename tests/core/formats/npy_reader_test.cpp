#include "tests/core/formats/reading.h"

#include <fmt/core.h>

namespace hololoupe::test {

class NpyReaderTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

    std::filesystem::path npy(std::string_view type, std::string_view shape, const std::string& data,
                              bool fortran = false, char version = 1) const {
        const std::string header = fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}\n",
                                               type, fortran ? "True" : "False", shape);
        std::string length(version == 1 ? 2 : 4, '\0');
        length[0] = static_cast<char>(header.size());
        return folder_.write("array.npy", "\x93NUMPY" + std::string{version, 0} + length + header + data);
    }

private slots:
    void readsEveryRealType() {
        QCOMPARE(valuesOf(npy("|b1", "(1, 2)", {1, 0})), (Floats{1, 0}));
        QCOMPARE(valuesOf(npy("|u1", "(1, 2)", "\x01\xff")), (Floats{1, 255}));
        QCOMPARE(valuesOf(npy("|i1", "(1, 2)", "\x01\xff")), (Floats{1, -1}));
        QCOMPARE(valuesOf(npy("<u2", "(1, 2)", "\1\2\3\4")), (Floats{0x201, 0x403}));
        QCOMPARE(valuesOf(npy(">u2", "(1, 2)", "\1\2\3\4")), (Floats{0x102, 0x304}));
        QCOMPARE(valuesOf(npy(">i4", "(1, 1)", "\xff\xff\xff\xfe")), (Floats{-2}));
        QCOMPARE(valuesOf(npy("<i8", "(1, 2)", bytesOf<std::int64_t>({-5, 1LL << 40}))),
                 (Floats{-5, 0x1p40}));
        QCOMPARE(valuesOf(npy("<f2", "(1, 1)", bytesOf<std::uint16_t>({0x3e00}))), (Floats{1.5}));
        QCOMPARE(valuesOf(npy("<f4", "(1, 1)", bytesOf<float>({0.1F}))), (Floats{0.1F}));
        QCOMPARE(valuesOf(npy("<f8", "(1, 2)", bytesOf<double>({0.5, -7}))), (Floats{0.5, -7}));
    }

    void readsComplexNumbers() {
        const auto source = openSource(npy("<c16", "(1, 2)", bytesOf<double>({1, 2, 3, -4})));
        QVERIFY(source->info().complex);
        QCOMPARE(source->info().samples, "complex128");
        QCOMPARE(source->read(0, Channel::Luma).as<std::complex<float>>()[1], std::complex<float>(3, -4));

        const auto swapped = openSource(npy(">c8", "(1, 1)", {0x40, 0, 0, 0, 0x41, 0, 0, 0}));
        QCOMPARE(swapped->read(0, Channel::Luma).as<std::complex<float>>()[0], std::complex<float>(2, 8));
    }

    void readsFramesInEitherOrder() {
        const std::string counting = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
        QCOMPARE(openSource(npy("|u1", "(2, 3, 2)", counting))->info().size, (Size{2, 3}));
        QCOMPARE(valuesOf(npy("|u1", "(2, 3, 2)", counting), 1), (Floats{6, 7, 8, 9, 10, 11}));
        QCOMPARE(valuesOf(npy("|u1", "(2, 3, 2)", counting, true), 1), (Floats{1, 7, 3, 9, 5, 11}));
        QCOMPARE(valuesOf(npy("|u1", "(2, 3)", counting, true)), (Floats{0, 2, 4, 1, 3, 5}));
    }

    void readsLaterVersions() {
        QCOMPARE(valuesOf(npy("|u1", "(1, 1)", "\7", false, 2)), (Floats{7}));
        QCOMPARE(valuesOf(npy("|u1", "(1, 1)", "\7", false, 3)), (Floats{7}));
        VERIFY_CONTAINS(refusalOf(npy("|u1", "(1, 1)", "\7", false, 4)), "version 4");
    }

    void refusesWhatIsNoImage() {
        VERIFY_CONTAINS(refusalOf(npy("|O", "(1, 1)", "")), "pickled");
        VERIFY_CONTAINS(refusalOf(npy("<U4", "(1, 1)", "")), "\"<U4\"");
        VERIFY_CONTAINS(refusalOf(npy("|u1", "(4,)", "abcd")), "1-D");
        VERIFY_CONTAINS(refusalOf(npy("|u1", "(0, 2, 2)", "")), "0 frames");
        VERIFY_CONTAINS(refusalOf(npy("|u1", "(-1, 2)", "")), "damaged");
        VERIFY_CONTAINS(refusalOf(npy("|u1", "(1, 99999)", "")), "over the limit");
        VERIFY_CONTAINS(refusalOf(npy("|u1", "(2, 2)", "abc")), "cut short");
        VERIFY_CONTAINS(refusalOf(npy("<c16", "(2000000000, 16000, 16000)", "abc")), "no file can hold");
    }
};

HOLOLOUPE_SUITE(NpyReaderTest, "npy_reader")

} // namespace hololoupe::test

#include "npy_reader_test.moc"
