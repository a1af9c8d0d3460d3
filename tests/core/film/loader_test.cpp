#include "core/document/open_recipe.h"
#include "core/document/recipe_file.h"
#include "core/film/file_optics.h"
#include "core/film/film.h"
#include "core/formats/writers.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <future>

namespace hololoupe::test {

class LoaderTest : public QObject {
    Q_OBJECT

    using Kind = Background::Kind;
    static constexpr Size size{5, 2};

    /// What a test sees and steers of a camera whose pixels all hold the frame's number.
    struct Controls {
        std::atomic<int> frames = 10, damaged = -1, heldAt = -1, reads = 0, latest = -1;
    };

    class Camera : public FrameSource {
    public:
        explicit Camera(Controls& controls)
            : controls_(controls), info_{.size = size,
                                         .frames = controls.frames,
                                         .optics = {532e-9, 2e-6},
                                         .z = 0.003} {}

        const SourceInfo& info() const override { return info_; }
        Image read(int frame, Channel /*channel*/) override {
            ++controls_.reads;
            controls_.latest = frame;
            while (controls_.heldAt == frame)
                std::this_thread::yield();
            if (frame == controls_.damaged)
                throw Error("{}: it is cut short", nameOf(frame));
            return {size, std::vector(size.area(), static_cast<std::uint16_t>(frame))};
        }
        bool rescan() override {
            const int frames = controls_.frames;
            return std::exchange(info_.frames, frames) != frames;
        }
        std::string nameOf(int frame) const override { return fmt::format("img{}.png", frame); }

    private:
        Controls& controls_;
        SourceInfo info_;
    };

    static RecordingLoader loaderOn(Controls& controls) {
        return {std::make_unique<Camera>(controls), "no-such-run"};
    }
    static Recipe with(Kind kind, int window = 0) { return {.background = {.kind = kind, .window = window}}; }
    static float levelOf(const Recording& recording) { return recording.background->toFloats().back(); }

    static void saveFilm(const std::filesystem::path& file, const std::vector<float>& levels) {
        const auto writer = createNpyWriter(file, {.size = size, .planes = static_cast<int>(levels.size())});
        for (const float level : levels)
            writer->append({size, std::vector(size.area(), level)});
        writer->finish();
    }

private slots:
    void takesTheOpticsFromTheFile() {
        Controls controls;
        QCOMPARE(
            loaderOn(controls).defaultRecipe(),
            (Recipe{
                .input = "no-such-run", .optics = {532e-9, 2e-6}, .z = 0.003, .leftOpen = LeftOpen::all()}));
        QCOMPARE(completed({.wavelength = 1e-6}, {532e-9, 2e-6, 40, 1.33}), (Optics{1e-6, 2e-6, 40, 1}));
    }

    void theCacheIsBoundedInBytesAndInFrames() {
        Controls controls{.frames = 1000};
        for (const auto& [bytes, kept] : {std::pair(3 * 20, 3), std::pair(1 << 20, 400)}) {
            Film film(std::make_unique<Camera>(controls), bytes);
            const auto first = film.frame(0, Channel::Luma);
            const std::weak_ptr second = film.frame(1, Channel::Luma);
            for (int frame = 2; frame < kept; ++frame)
                film.frame(frame, Channel::Luma);
            QCOMPARE(film.frame(0, Channel::Luma), first);
            QVERIFY(!second.expired());
            QVERIFY(film.frame(0, Channel::Red) != first);
            QVERIFY(second.expired());
        }
    }

    void readsAheadByTheLastStep() {
        Controls controls{.frames = 100};
        RecordingLoader loader = loaderOn(controls);
        loader.load({}, 11);
        loader.load({}, 8);
        QTRY_COMPARE(controls.latest.load(), 2);
        QCOMPARE(loader.load({}, 5).index, 5);
        QCOMPARE(loader.load({}, 2).frame->toFloats().front(), 2.f);
        QCOMPARE(controls.reads.load(), 4);
    }

    void keepsTheLastBackgrounds() {
        Controls controls;
        RecordingLoader loader = loaderOn(controls);
        const auto loadAll = [&] {
            return std::vector{loader.load(with(Kind::Mean), 1), loader.load(with(Kind::Median), 1),
                               loader.load(with(Kind::Moving, 5), 1), loader.load(with(Kind::Moving, 3), 1)};
        };
        const std::vector<Recording> first = loadAll();
        QCOMPARE(levelOf(first[1]), 4.5f);
        QCOMPARE(levelOf(first[2]), 2.f);
        QCOMPARE(loadAll(), first);
    }

    void aMeanStaysUntilItIsForgotten() {
        Controls controls;
        RecordingLoader loader = loaderOn(controls);
        QCOMPARE(levelOf(loader.load(with(Kind::Mean), 9)), 4.5f);
        QCOMPARE(levelOf(loader.load(with(Kind::Moving, 5), 9)), 7.f);
        QVERIFY(!loader.rescan());
        controls.frames = 20;
        QVERIFY(loader.rescan());
        QCOMPARE(loader.nameOf(19), std::string("img19.png"));
        QCOMPARE(levelOf(loader.load(with(Kind::Moving, 5), 9)), 9.f);
        QCOMPARE(levelOf(loader.load(with(Kind::Mean), 19)), 4.5f);
        loader.forgetAverages();
        QCOMPARE(levelOf(loader.load(with(Kind::Mean), 19)), 9.5f);
    }

    void oneBadFrameDoesNotLoseTheFilm() {
        Controls controls{.damaged = 9};
        RecordingLoader loader = loaderOn(controls);
        QCOMPARE(levelOf(loader.load(with(Kind::Mean), 0)), 4.f);
        QCOMPARE(loader.leftOutOfAverages(with(Kind::Mean)).size(), std::size_t{1});
        VERIFY_CONTAINS(loader.leftOutOfAverages(with(Kind::Mean)).front().text.c_str(),
                        "img9.png: it is cut short");
        VERIFY_CONTAINS(messageOf([&] { loader.load({}, 9); }), "img9.png");
    }

    void oneFrameIsNotItsOwnBackground() {
        Controls controls{.frames = 1};
        for (const Kind kind : {Kind::Mean, Kind::Median, Kind::Moving})
            VERIFY_CONTAINS(messageOf([&] { loaderOn(controls).load(with(kind, 3), 0); }), "needs a film");
    }

    void anAverageCanBeCancelledAndMadeAgain() {
        Controls controls;
        for (const Kind kind : {Kind::Mean, Kind::Median, Kind::Moving}) {
            RecordingLoader loader = loaderOn(controls);
            std::stop_source stop;
            const Progress progress(stop.get_token(), [&](double done) {
                if (done > 0.3)
                    stop.request_stop();
            });
            QCOMPARE(messageOf([&] { loader.load(with(kind, 10), 0, progress); }), "cancelled");
            QCOMPARE(levelOf(loader.load(with(kind, 10), 0)), 4.5f);
        }
    }

    void factsAndCachedFramesNeverWaitForARead() {
        Controls controls{.heldAt = 5};
        RecordingLoader loader = loaderOn(controls);
        auto slow = std::async(std::launch::async, [&] { return loader.load(with(Kind::Mean), 0); });
        const auto release = qScopeGuard([&] { controls.heldAt = -1; });
        QTRY_COMPARE(controls.latest.load(), 5);
        QCOMPARE(loader.info().frames, 10);
        QCOMPARE(loader.nameOf(7), std::string("img7.png"));
        QCOMPARE(loader.defaultRecipe().z, 0.003);
        QVERIFY(loader.load({}, 0).frame);
    }

    void otherBackgroundsLoadDuringAnAverageWhichIsMadeOnce() {
        Controls controls;
        RecordingLoader loader = loaderOn(controls);
        const auto elsewhere = [&](const Recipe& recipe) {
            return std::async(std::launch::async, [&loader, recipe] { return loader.load(recipe, 7); });
        };
        std::future<Recording> same;
        float other = 0;
        const Progress midway({}, [&](double done) {
            if (done > 0.5 && !same.valid()) {
                same = elsewhere(with(Kind::Mean));
                other = levelOf(elsewhere(with(Kind::Median)).get());
            }
        });
        const Recording recording = loader.load(with(Kind::Mean), 7, midway);
        QCOMPARE(other, 4.5f);
        QCOMPARE(same.get(), recording);
    }

    void aBackgroundFileIsAveragedAndFollowed() {
        const ScratchFolder scratch;
        const Recipe recipe{.background = Background::from(scratch / "empty.npy")};
        Controls controls;
        RecordingLoader loader = loaderOn(controls);
        saveFilm(recipe.background.file, {1, 2, 6});
        const Recording first = loader.load(recipe, 0);
        QCOMPARE(levelOf(first), 3.f);
        QCOMPARE(loader.load(recipe, 0), first);

        const auto written = last_write_time(recipe.background.file);
        saveFilm(recipe.background.file, {8});
        last_write_time(recipe.background.file, written + std::chrono::seconds(2));
        QCOMPARE(levelOf(loader.load(recipe, 0)), 8.f);
        remove(recipe.background.file);
        QCOMPARE(levelOf(loader.load(recipe, 0)), 8.f);
    }

    void noFileOfAFilmCanBeOverwritten() {
        const ScratchFolder scratch;
        const Recipe recipe{.input = scratch / "img*.png", .moreInputs = {scratch / "more.png"}};
        for (const char* name : {"IMG12.png", "more.png"})
            VERIFY_CONTAINS(messageOf([&] { saveRecipe(recipe, scratch.write(name, "pixels")); }),
                            "overwrite");
        QCOMPARE(messageOf([&] { saveRecipe(recipe, scratch.write("img-sharp.png", "result")); }), "");
    }
};

HOLOLOUPE_SUITE(LoaderTest, "loader")

} // namespace hololoupe::test

#include "loader_test.moc"
