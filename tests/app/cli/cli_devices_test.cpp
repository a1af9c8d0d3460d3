#include "core/engine/engine.h"
#include "core/engine/simulation.h"
#include "core/jobs/workload.h"
#include "tests/app/cli/sandbox.h"
#include "tests/support/scenes.h"

#include <QJsonArray>
#include <QTest>

namespace hololoupe::test {

class CliDevicesTest : public QObject {
    Q_OBJECT

    static void saveDriftingSpecks(const Sandbox& box) {
        constexpr Size size{96, 96};
        Engine engine(openDevice(Backend::Cpu));
        std::vector<Image> frames;
        for (int frame = 0; frame < 9; ++frame) {
            const std::vector<ThinObject> specks = {{{30.0 + frame, 35}, 300e-6, 3, 0.3f},
                                                    {{65, 66.0 - frame}, 400e-6, 4, 0.3f}};
            frames.emplace_back(
                size, recordWithCamera(size, simulateIntensity(engine, size, lensless, Pad::Auto, specks),
                                       120, 1, frame)
                          .toFloats());
        }
        box.save("specks.npy", frames);
    }

    /// What each job writes with these options.
    static std::vector<std::string> resultsOf(Sandbox& box, const QString& options,
                                              const std::vector<std::pair<QString, QString>>& jobs) {
        std::vector<std::string> results;
        for (const auto& [job, file] : jobs) {
            const Outcome outcome = box.run(job +
                                            " specks.npy --wavelength 532nm --pixel 2.2um --z 300um "
                                            "--z-range 200um:500um --planes 12 -o " +
                                            QString(file).remove("-0007") + " " + options);
            if (outcome.status != 0)
                throw Error("{}", outcome.errors.toStdString());
            results.push_back(box.files().at(file.toStdString()));
        }
        return results;
    }

private slots:
    void severalDevicesGiveWhatOneGives() {
        Sandbox box;
        saveDriftingSpecks(box);
        const std::vector<std::pair<QString, QString>> jobs = {
            {"locate", "fitted.csv"},
            {"locate --method threshold --sigmas 3 --fixed-threshold", "passed.csv"},
            {"objects", "objects.csv"},
            {"measure", "measured.csv"},
            {"render", "planes.npy"},
            {"render --scale-bar", "planes-0007.png"}};
        for (const Backend backend : realBackends) {
            const std::vector<DeviceInfo> devices = survey(backend).devices;
            if (devices.empty() || (backend != Backend::Cpu && !devices.front().isGpu))
                continue;
            const QString named = QString::fromStdString("--backend " + nameOf(backend));
            const std::vector<std::string> one = resultsOf(box, named, jobs);
            QVERIFY(std::ranges::count(one.front(), '\n') > 9);
            const std::vector<std::string> three = resultsOf(box, named + " --devices 0,0,0", jobs);
            for (std::size_t job = 0; job < jobs.size(); ++job)
                QVERIFY2(three[job] == one[job], qPrintable(jobs[job].first + " " + named));
        }
    }

    void twoOpenClDevicesShareAFilm() {
        Sandbox box;
        QProcessEnvironment twice = box.process().processEnvironment();
        twice = twice.isEmpty() ? QProcessEnvironment::systemEnvironment() : twice;
        twice.insert("POCL_DEVICES", "pthread pthread");
        box.process().setProcessEnvironment(twice);
        if (!box.run("devices").output.contains("opencl  1: pthread"))
            QSKIP("PoCL is not installed");
        saveDriftingSpecks(box);
        const std::vector<std::pair<QString, QString>> jobs = {{"measure --pad none", "measured.csv"}};
        QVERIFY(resultsOf(box, "--backend opencl --devices 0,1", jobs) ==
                resultsOf(box, "--backend opencl --devices 1", jobs));
    }

    void thePartsOfASeriesFillItsGapsAsOneRunDoes() {
        Sandbox box;
        std::filesystem::create_directory(box / "frames");
        for (int frame = 0; frame < 6; ++frame)
            box.save(fmt::format("frames/f{}.npy", frame), {*noise(Sandbox::size, frame).realImage()});
        for (const char* damaged : {"frames/f0.npy", "frames/f3.npy"})
            std::filesystem::resize_file(box / damaged, 200);
        const QString command = "render frames --view raw --limits 0:2 --skip-bad-frames --json -o ";
        VERIFY_DONE(box.run(command + "whole.png"));
        for (int part = 0; part < 6; ++part) {
            const QJsonArray files =
                box.run(command + QString("part.png --part %1/6").arg(part)).json()["files"].toArray();
            QCOMPARE(files.size(), 1);
            QCOMPARE(box.values(files.first().toString().toStdString()),
                     box.values(fmt::format("whole-{:04}.png", part)));
        }
    }

    void aDeviceThatIsNotThereIsRefused() {
        Sandbox box;
        const Outcome outcome = box.render("--devices 0,7 -o out.npy");
        QVERIFY(outcome.status != 0);
        QVERIFY2(outcome.errors.contains("has no device 7"), qPrintable(outcome.errors));
        QVERIFY(!box.files().contains("out.npy"));
    }

    void autoLeavesASmallJobToTheCpuAndSaysSo() {
        Sandbox box;
        for (const QString job : {"render -o out.npy", "measure", "focus"})
            QCOMPARE(
                box.run(job + " in.npy --wavelength 532nm --pixel 2.2um --z 1mm --json").json()["backend"],
                "cpu");
        const double planes = planesToShow({}, View::Modulus);
        QCOMPARE(backendFor(Backend::Auto, {4096, 4096}, planes), Backend::Cpu);
        QCOMPARE(backendFor(Backend::Auto, {1024, 1024}, 500 * planes), Backend::Auto);
        QCOMPARE(backendFor(Backend::Cuda, {64, 64}, planes), Backend::Cuda);
    }
};

HOLOLOUPE_SUITE(CliDevicesTest, "cli_devices")

} // namespace hololoupe::test

#include "cli_devices_test.moc"
