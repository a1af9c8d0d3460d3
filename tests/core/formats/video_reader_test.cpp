#include "tests/core/formats/reading.h"
#include "tests/support/system.h"

#include <QProcess>
#include <QScopeGuard>
#include <QStandardPaths>

#include <future>

namespace hololoupe::test {

class VideoReaderTest : public QObject {
    Q_OBJECT

    static constexpr int frames = 60;
    static constexpr int area = 64 * 48;

    ScratchFolder folder_;

    /// Encodes frames of 64 x 48.
    std::filesystem::path encode(const char* name, const QString& options, const std::string& raw,
                                 const QString& rawFormat = "gray", int rate = 50) const {
        QProcess::execute(
            "ffmpeg",
            QString("-v error -y -f rawvideo -s 64x48 -r %1 -pix_fmt %2").arg(rate).arg(rawFormat).split(' ')
                << "-i" << folder_.write("raw", raw).string().c_str() << options.split(' ')
                << (folder_ / name).string().c_str());
        return folder_ / name;
    }

    /// Each frame is flat, at four times its number, which no codec blurs into a neighbour's value.
    static std::string steps() {
        std::string raw;
        for (int frame = 0; frame < frames; ++frame)
            raw.append(area, static_cast<char>(4 * frame));
        return raw;
    }

    static int stepAt(FrameSource& source, int frame) {
        return qRound(source.read(frame, Channel::Luma).toFloats()[area / 2] / 4);
    }

    template <class Sample>
    static std::vector<Sample> ramp(int step, int count = area) {
        std::vector<Sample> samples(count);
        for (int i = 0; i < count; ++i)
            samples[i] = static_cast<Sample>(i * step);
        return samples;
    }

private slots:
    void initTestCase() {
        if (!hasFfmpeg())
            SKIP_UNLESS_REQUIRED("ffmpeg", "ffmpeg is not installed");
    }

    void tellsTheTimeOfEachFrame() {
        const auto source = openSource(encode("gap.mkv", "-vf setpts=PTS+gte(N\\,30)/TB -c:v ffv1", steps()));
        VERIFY_BELOW(std::abs(*source->info().timeOf(29) - 0.58), 1e-3);
        VERIFY_BELOW(std::abs(*source->info().timeOf(30) - 1.6), 1e-3);
        QCOMPARE(source->info().frameRate, 0);
    }

    void findsEveryFrame_data() {
        QTest::addColumn<QString>("options");
        QTest::newRow("open groups.mp4")
            << "-c:v libx264 -qp 4 -pix_fmt yuv420p -x264-params keyint=12:open-gop=1:b-adapt=0";
        QTest::newRow("late start.mkv") << "-c:v mpeg4 -q:v 1 -g 10 -bf 2 -output_ts_offset 3";
        QTest::newRow("no times.avi")
            << "-c:v libx264 -qp 4 -pix_fmt yuv420p -x264-params keyint=12:b-adapt=0";
        QTest::newRow("in order.avi") << "-c:v libx264 -qp 4 -g 12 -bf 0";
        QTest::newRow("-concat:a|b%d.mov") << "-c:v mjpeg -q:v 1";
    }

    void findsEveryFrame() {
        QFETCH(QString, options);
        const auto source = openSource(encode(QTest::currentDataTag(), options, steps()));
        QCOMPARE(source->info().frames, frames);
        QCOMPARE(source->info().frameRate, 50.0);
        QVERIFY(!source->info().colour && source->info().warnings.empty());
        for (const int frame : {59, 35, 35, 23, 24, 1, 47, 0})
            QCOMPARE(stepAt(*source, frame), frame);
        for (int frame = 0; frame < frames; ++frame)
            QCOMPARE(std::async(std::launch::async, [&] { return stepAt(*source, frame); }).get(), frame);
    }

    void countsFramesThatShareATime() {
        const auto source = openSource(encode("fast.mkv", "-c:v ffv1", steps(), "gray", 2000));
        VERIFY_BELOW(std::abs(source->info().frameRate - 2000), 50);
        QCOMPARE(stepAt(*source, 37), 37);
    }

    void countsALargeAviByItsHeader() {
        const auto source = openSource(encode("large.avi", "-c:v rawvideo -s 1280x1024", steps()));
        QCOMPARE(source->info().frames, frames);
        QCOMPARE(stepAt(*source, 59), 59);
    }

    void keepsGreyValues() {
        const auto bytes = ramp<std::uint8_t>(1);
        for (const char* options : {"-c:v rawvideo", "-c:v ffv1", "-c:v rawvideo -pix_fmt bgr24",
                                    "-c:v libx264 -qp 0", "-c:v libx264 -qp 0 -pix_fmt yuvj420p"})
            QVERIFY2(valuesOf(encode("8.avi", options, bytesOf(bytes))) == Floats(bytes.begin(), bytes.end()),
                     options);
        const auto words = ramp<std::uint16_t>(21);
        QCOMPARE(valuesOf(encode("16.mkv", "-c:v ffv1", bytesOf(words), "gray16le")),
                 Floats(words.begin(), words.end()));
        const auto twelve = ramp<std::uint16_t>(1);
        QCOMPARE(valuesOf(encode("12.mkv", "-c:v ffv1", bytesOf(twelve), "gray12le")),
                 Floats(twelve.begin(), twelve.end()));
    }

    void separatesColours() {
        const auto shallow = encode("8.mov", "-c:v png", bytesOf(ramp<std::uint8_t>(1, 3 * area)), "rgb24");
        const auto deep = encode("16.mov", "-c:v png", bytesOf(ramp<std::uint16_t>(1, 3 * area)), "rgb48le");
        for (const auto& file : {shallow, deep}) {
            QVERIFY(openSource(file)->info().colour);
            QCOMPARE(valuesOf(file, 0, Channel::Red)[1], 3.F);
            QCOMPARE(valuesOf(file, 0, Channel::Blue)[1], 5.F);
        }
    }

    void losesOnlyTheDamagedFrame() {
        std::string bytes = contentsOf(encode("whole.mov", "-c:v png", steps()));
        bytes.replace(bytes.find("\x89PNG", bytes.find("\x89PNG") + 1), 4, "lost");
        const auto source = openSource(folder_.write("holed.mov", bytes));
        QCOMPARE(stepAt(*source, 0), 0);
        VERIFY_CONTAINS(messageOf([&] { stepAt(*source, 1); }), "holed.mov: frame 1 is damaged");
        QCOMPARE(stepAt(*source, 2), 2);
    }

    void opensWhatIsLeftOfACutFilm() {
        for (const char* name : {"cut.mkv", "cut.avi"}) {
            const std::string whole = contentsOf(encode(name, "-c:v rawvideo", steps()));
            const std::size_t withinFrame29 = whole.find(std::string(area, 4 * 29)) + area / 2;
            const auto source = openSource(folder_.write(name, whole.substr(0, withinFrame29)));
            QCOMPARE(source->info().frames, 29);
            QCOMPARE(stepAt(*source, 28), 28);
            VERIFY_CONTAINS(source->info().warnings.at(0).text.c_str(), "cut short");
        }
        const std::string mp4 = contentsOf(encode("whole.mp4", "-c:v mpeg4", steps()));
        VERIFY_CONTAINS(refusalOf(folder_.write("cut.mp4", mp4.substr(0, 500))),
                        "cut.mp4: the video is cut short");
    }

    void opensUnderAnyName() {
        SKIP_ON_WINDOWS("Windows allows no such names");
        const std::filesystem::path film = encode("a.avi", "-c:v ffv1", steps());
        for (const char* name : {"caf\xe9.avi", "-i concat:a|b%d.avi"}) {
            copy_file(film, film.parent_path() / name);
            QCOMPARE(stepAt(*openSource(film.parent_path() / name), 3), 3);
            remove(film.parent_path() / name); // Qt, which clears the folder, could not.
        }
    }

    void leavesNoProcessBehind() {
#ifdef _WIN32
        QSKIP("Windows leaves no process to be waited for");
#else
        QCOMPARE(stepAt(*openSource(encode("a.avi", "-c:v ffv1", steps())), 3), 3);
        QCOMPARE(::waitpid(-1, nullptr, WNOHANG), -1);
#endif
    }

    void saysHowToGetFfmpeg() {
        const auto file = encode("a.avi", "-c:v ffv1", steps());
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", folder_.path().string().c_str());
        VERIFY_CONTAINS(refusalOf(file), " install ffmpeg");
    }
};

HOLOLOUPE_SUITE(VideoReaderTest, "video_reader")

} // namespace hololoupe::test

#include "video_reader_test.moc"
