#include "core/platform/machine.h"
#include "tests/app/gui/driver.h"
#include "tests/support/field.h"

#include <QAbstractButton>
#include <QMessageBox>
#include <malloc.h>
#include <random>

#ifndef _WIN32
// NOLINTNEXTLINE(readability-identifier-naming): the sanitizers' runtime defines it, where there is one.
extern "C" __attribute__((weak)) std::size_t __sanitizer_get_current_allocated_bytes();
#endif

namespace hololoupe::test {

/// A user who does anything at any time, and never waits.
class RestlessUser : QObject {
public:
    RestlessUser(const std::vector<std::filesystem::path>& inputs, DisplayPath path, std::mt19937& random)
        : inputs_(inputs), random_(random), driver_(Backend::Cpu, path) {
        qApp->installEventFilter(this);
        driver_.open(inputs.front());
    }

    void act(int times) {
        for (; times > 0; --times) {
            actions_[pick(actions_.size())]();
            QTest::qWait(pick(4));
        }
    }

    /// Whatever came before, the picture must be what a new engine makes.
    bool endsWithTheRightPicture() {
        bench_.player.setPlaying(false);
        driver_.settle();
        bench_.switchBackend(Backend::Cpu);
        edit([](Recipe& recipe) { setMode(recipe, Mode::Inline); });
        bench_.viewState.setSplit(Split::None);
        bench_.viewState.setView(View::Modulus);
        driver_.settle();
        const auto fresh = Engine(openDevice(Backend::Cpu))
                               .render(bench_.document.snapshot().load({}), driver_.recipe(), View::Modulus);
        return std::ranges::equal(driver_.shownValues(), fresh->hostValues());
    }

private:
    int pick(std::size_t count) { return static_cast<int>(random_() % count); }
    void edit(const std::function<void(Recipe&)>& change) { bench_.editor.edit("Edit", change); }

    /// An edit that lands while a file opens is asked about, and the question would wait for ever.
    bool eventFilter(QObject* target, QEvent* event) override {
        if (auto* question = qobject_cast<QMessageBox*>(target); question && event->type() == QEvent::Show)
            QMetaObject::invokeMethod(question->button(pick(2) ? QMessageBox::Discard : QMessageBox::Cancel),
                                      &QAbstractButton::click, Qt::QueuedConnection);
        return false;
    }

    void clean() {
        const Clean added{
            {1.0 * pick(120), 1.0 * pick(100)}, pick(20) * 1e-4, 1.0 + pick(12), CleanKind(pick(3))};
        edit([&](Recipe& recipe) { recipe.cleans.push_back(added); });
    }

    /// These two take long, so they are rarer.
    void exportSometimes() {
        if (pick(4) == 0)
            driver_.exportTo(driver_.folder / fmt::format("{}.{}", random_(), pick(2) ? "npy" : "png"));
    }
    void switchBackend() {
        bench_.switchBackend(pick(40) == 0 ? Backend::OpenCl : pick(2) ? Backend::Auto : Backend::Cpu);
    }

    static constexpr std::array views{View::Modulus,  View::Phase,    View::Unwrapped,
                                      View::Spectrum, View::Hologram, View::DepthMap};

    const std::vector<std::filesystem::path>& inputs_;
    std::mt19937& random_;
    Driver driver_;
    Workbench& bench_ = driver_.bench;
    const std::vector<std::function<void()>> actions_{
        [this] { driver_.open(inputs_[pick(inputs_.size())]); },
        [this] { clean(); },
        [this] { exportSometimes(); },
        [this] { switchBackend(); },
        [this] { bench_.document.setFrame(pick(4)); },
        [this] { bench_.editor.goToDepth(pick(40) * 1e-4); },
        [this] { bench_.document.undo(); },
        [this] { bench_.document.redo(); },
        [this] { bench_.player.setPlaying(pick(2)); },
        [this] { bench_.editor.changeMode(Mode(pick(namesOf<Mode>.size()))); },
        [this] { edit([&](Recipe& recipe) { recipe.propagator = Propagator(pick(2)); }); },
        [this] { edit([&](Recipe& recipe) { recipe.twinRounds = pick(3); }); },
        [this] { bench_.viewState.setView(views[pick(views.size())]); },
        [this] { bench_.viewState.setSplit(Split(pick(3))); },
        [this] { bench_.editor.setBackground({pick(2) ? Background::Kind::Mean : Background::Kind::None}); },
        [this] {
            bench_.autofocus.focusOn(Point{1.0 * pick(90), 1.0 * pick(70)});
        },
        [this] { bench_.tasks.cancelLatest(); },
    };
};

class LongDayTest : public QObject {
    Q_OBJECT

    static double megabytesInUse() {
#ifdef _WIN32
        return 1e-6 * peakMemoryBytes();
#else
#if __GLIBC_PREREQ(2, 33)
        const auto heap = mallinfo2();
#else
        const auto heap = mallinfo();
#endif
        return 1e-6 * (__sanitizer_get_current_allocated_bytes ? __sanitizer_get_current_allocated_bytes()
                                                               : heap.uordblks + heap.hblkhd);
#endif
    }

private slots:
    /// HOLOLOUPE_ACTIONS sets how many. The first half of the day closes its windows in the middle of their
    /// work, and fills every cache. The second stays in one window.
    void randomActionsLeaveThePictureRightAndTheMemoryFlat() {
        const ScratchFolder folder;
        create_directory(folder / "film");
        for (int frame = 0; frame < 4; ++frame)
            writeValues(folder / "film" / fmt::format("{}.npy", frame),
                        *Field::of({96, 80}, [&](int x, int y) {
                             return 2 + std::cos(1.5 * x + y + 1.6 * frame + 1e-3 * x * y);
                         }).realImage());
        const std::vector inputs{folder / "film", writeScene(folder / "scene.npy", {sceneDust})};
        const int tenth = qEnvironmentVariable("HOLOLOUPE_ACTIONS", "300").toInt() / 10;
        std::mt19937 random(7);

        double morning = 0;
        for (int window = 0; window < 5; ++window) {
            RestlessUser user(inputs, window == 0 ? DisplayPath::Interop : DisplayPath::Painter, random);
            user.act(tenth);
            morning = std::max(morning, megabytesInUse());
        }
        RestlessUser user(inputs, DisplayPath::Painter, random);
        for (int stretch = 0; stretch < 5; ++stretch) {
            user.act(tenth);
            QVERIFY(user.endsWithTheRightPicture());
            qInfo("%.0f MB in use, and up to %.0f MB in the first half", megabytesInUse(), morning);
            // What the engine's buffers and the pool of frames may hold of these inputs, in any mix of modes.
            constexpr double caches = 64;
            QVERIFY(megabytesInUse() < morning + caches);
        }
    }
};

HOLOLOUPE_SUITE(LongDayTest, "long_day")

} // namespace hololoupe::test

#include "long_day_test.moc"
