// What is drawn, and where clicks land. CTest runs this at several device pixel ratios, and without OpenGL.
#include "app/gui/canvas/gl_surface.h"
#include "core/export/paint_values.h"
#include "tests/app/gui/driver.h"
#include "tests/support/backend_suite.h"

#include <QLabel>

#include "app/paint/qt_painter.h"
#include <QSlider>
#include <random>

namespace hololoupe::test {

class DisplayTest : public QObject {
    Q_OBJECT

    static void addPaths() {
        QTest::addColumn<DisplayPath>("path");
        QTest::newRow("upload") << DisplayPath::Upload;
        QTest::newRow("painter") << DisplayPath::Painter;
    }

    /// Every pixel has a value of its own, far from its neighbours'.
    static Image speckle(Size size) {
        std::mt19937 random(5);
        std::vector<float> values(size.area());
        std::ranges::generate(values, [&] { return 50.0f + static_cast<float>(random() % 200); });
        return {size, values};
    }

    static QImage expected(const Driver& driver) {
        const Layer& layer = driver.bench.renderer.rendering().layers.front();
        return toQImage(
            paintValues(driver.shownValues(), layer.picture->size(), driver.bench.renderer.lookOf(layer)));
    }

    static int largestDifference(QRgb a, QRgb b) {
        return std::max(
            {std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b))});
    }

#define FETCH_PATH                                                                                           \
    QFETCH(DisplayPath, path);                                                                               \
    if (path == DisplayPath::Upload && GlSurface::support() == GlSurface::Support::None)                     \
    QSKIP("this display has no OpenGL")

private slots:
    void takesTheBestPathThatWorks() {
        Driver driver;
        driver.openScene();
        driver.drawn();
        QCOMPARE(driver.find<QLabel>("displayPath").text(),
                 (GlSurface::support() != GlSurface::Support::None) ? "OpenGL upload" : "QPainter");
    }

    void aDragOnTheCpuShowsPreviewsAndThenTheExactPlane() {
        Driver driver(Backend::Cpu, DisplayPath::Painter);
        driver.window.resize(1000, 600);
        driver.open(writeValues(driver.folder / "speckle.npy", speckle({3000, 3000})));
        driver.bench.viewState.setView(View::Modulus);
        driver.settle();
        const Renderer& renderer = driver.bench.renderer;
        int coarsest = 0;
        connect(&renderer, &Renderer::previewed, this,
                [&] { coarsest = std::max(coarsest, renderer.preview().step); });
        auto& slider = driver.find<QSlider>("depthSlider");
        for (int move = 0; move < 1000 && coarsest == 0; ++move) {
            slider.setValue(slider.value() + (move % 2 == 0 ? 2 : -1));
            QTest::qWait(10);
        }
        QVERIFY(coarsest >= 2);
        QVERIFY(!renderer.isIdle() && renderer.preview().bulk);
        driver.settle();
        QVERIFY(!renderer.preview().picture);
        QCOMPARE(renderer.rendering().recipe.z, driver.recipe().z);
        QCOMPARE(renderer.activeLayer()->picture->size(), (Size{3000, 3000}));
    }

    void actualPixelsAreThePictureItself_data() {
        addPaths();
    }
    void actualPixelsAreThePictureItself() {
        FETCH_PATH;
        Driver driver(Backend::Cpu, path);
        driver.open(writeValues(driver.folder / "speckle.npy", speckle({211, 157})));
        driver.bench.viewState.setLook(View::Hologram, {.map = ColourMap::Ember});
        driver.press(Qt::Key_1);
        driver.trigger("actualSize");
        const QImage screen = driver.drawn(), picture = expected(driver);
        const QPoint origin =
            (driver.window.stage().viewport().mapping().origin * screen.devicePixelRatio()).toPoint();
        int worst = 0;
        for (int y = 0; y < picture.height(); ++y)
            for (int x = 0; x < picture.width(); ++x)
                worst = std::max(worst,
                                 largestDifference(screen.pixel(origin + QPoint(x, y)), picture.pixel(x, y)));
        VERIFY_BELOW(worst, 6); // One palette entry, where a value lies between two.
    }

    void aClickLandsOnThePixelThatIsDrawnThere_data() {
        addPaths();
    }
    void aClickLandsOnThePixelThatIsDrawnThere() {
        FETCH_PATH;
        Driver driver(Backend::Cpu, path);
        driver.open(writeValues(driver.folder / "speckle.npy", speckle({211, 157})));
        driver.press(Qt::Key_1);
        driver.press(Qt::Key_C);
        const QImage picture = expected(driver);
        for (const double zoom : {0.7, 1.0, 3.7, 12.0, 41.3}) {
            for (const Point target : {Point{0, 0}, Point{210, 156}, Point{97, 33}}) {
                Viewport& viewport = driver.window.stage().viewport();
                viewport.setZoom(zoom * driver.window.devicePixelRatioF());
                viewport.centreOn({target.x, target.y});
                viewport.panBy({31.3, -17.6});
                const QImage screen = driver.drawn();
                const Point inside{std::clamp(target.x, 2.0, 208.0), std::clamp(target.y, 2.0, 154.0)};
                const Point aim = zoom > 3 ? target : inside;
                driver.click(aim, Qt::ControlModifier);
                QCOMPARE(driver.recipe().cleans.size(), 1U);
                const Point hit = driver.recipe().cleans.front().centre;
                driver.trigger("undo");
                // Below this zoom the mouse's own step is coarser than a pixel.
                VERIFY_BELOW(std::max(std::abs(hit.x - aim.x), std::abs(hit.y - aim.y)),
                             zoom > 3 ? 0.01 : 1.01);
                if (zoom > 3)
                    VERIFY_BELOW(
                        largestDifference(screen.pixel(driver.positionOf(aim) * screen.devicePixelRatio()),
                                          picture.pixel(qRound(aim.x), qRound(aim.y))),
                        2);
            }
        }
    }

    void zoomingOutFadesFineFringesToGrey_data() {
        addPaths();
    }
    void zoomingOutFadesFineFringesToGrey() {
        FETCH_PATH;
        const Size size{900, 700};
        std::vector<float> fringes(size.area());
        for (std::size_t index = 0; index < fringes.size(); ++index)
            fringes[index] = 2 + std::sin(static_cast<float>(index % size.width) * 2.3f);
        Driver driver(Backend::Cpu, path);
        driver.open(writeValues(driver.folder / "fringes.npy", {size, fringes}));
        driver.press(Qt::Key_1);
        driver.window.stage().viewport().setZoom(0.33);
        const QImage screen = driver.drawn();
        int worst = 0;
        for (int offset = -100; offset < 100; ++offset)
            worst = std::max(worst,
                             std::abs(qGray(screen.pixel(screen.rect().center() + QPoint(offset, 0))) - 128));
        VERIFY_BELOW(worst, 24); // Skipping pixels would give the whole 127.
    }

    void interopDrawsWhatUploadDraws() {
        const auto draw = [](DisplayPath best, DisplayPath& taken) {
            Driver driver(Backend::Cuda, best);
            driver.openScene();
            std::vector<QImage> screens;
            for (const char* view : {"modulus", "phase", "spectrum"}) {
                driver.type("depth", QString("%1 mm").arg(screens.size() + 1));
                driver.trigger(view);
                screens.push_back(driver.drawn());
            }
            driver.open(writeValues(driver.folder / "speckle.npy", speckle({1021, 769})));
            screens.push_back(driver.drawn());
            taken = driver.window.stage().path();
            return screens;
        };
        DisplayPath taken = DisplayPath::Painter;
        const auto direct =
            survey(Backend::Cuda).devices.empty() ? std::vector<QImage>() : draw(DisplayPath::Interop, taken);
        if (taken != DisplayPath::Interop && !isRequired("interop"))
            QSKIP("no CUDA device draws this display");
        QCOMPARE(taken, DisplayPath::Interop);
        QVERIFY(direct[0] != direct[1]);
        QCOMPARE(direct, draw(DisplayPath::Upload, taken));
        QCOMPARE(taken, DisplayPath::Upload);
    }
};

HOLOLOUPE_SUITE(DisplayTest, "display")

} // namespace hololoupe::test

#include "display_test.moc"
