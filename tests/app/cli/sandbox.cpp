#include "tests/app/cli/sandbox.h"

#include "core/formats/frame_source.h"
#include "core/formats/writers.h"

#include "core/film/sources.h"
#include <QJsonArray>
#include <QSignalSpy>

namespace hololoupe::test {

QStringList Outcome::codes() const {
    QStringList codes;
    for (const QJsonValue warning : json()["warnings"].toArray())
        codes << warning["code"].toString();
    return codes;
}

Image uniformImage(float value, Size size) {
    return {size, std::vector(size.area(), value)};
}

Sandbox::Sandbox() {
    process_.setProgram(QCoreApplication::applicationDirPath() + "/hololoupe-cli");
    process_.setWorkingDirectory(QString::fromStdString(path().string()));
    // Under Wine, QProcess now and then waits for ever on the pipe of a program that has ended.
    process_.setStandardInputFile(QProcess::nullDevice());
    process_.setStandardOutputFile(QString::fromStdString((printed_ / "output").string()));
    process_.setStandardErrorFile(QString::fromStdString((printed_ / "errors").string()));
#ifdef _WIN32
    // Under Wine, the hidden console of a killed program stays, and CTest would wait for it.
    process_.setCreateProcessArgumentsModifier([](QProcess::CreateProcessArguments* arguments) {
        constexpr unsigned long detachedProcess = 0x8;
        arguments->flags |= detachedProcess;
    });
#endif

    std::vector<float> noise(size.area());
    std::ranges::generate(noise, [index = 0]() mutable {
        ++index;
        return static_cast<float>(100 + index * index % 41);
    });
    save("in.npy", {{size, noise}});
    save("film.npy", {uniformImage(1), uniformImage(2), uniformImage(3), uniformImage(4), uniformImage(5),
                      uniformImage(6)});
}

void Sandbox::start(const QString& arguments) {
    process_.setArguments(QProcess::splitCommand(arguments));
    process_.start();
    process_.waitForStarted();
}

Outcome Sandbox::finish() {
    constexpr int patienceInMilliseconds = 300'000;
    // waitForFinished would call off a wait in the system's pool of threads just as it ends, which crashes
    // under Wine.
    if (process_.state() != QProcess::NotRunning)
        QSignalSpy(&process_, &QProcess::finished).wait(patienceInMilliseconds);
    const bool exited = process_.state() == QProcess::NotRunning &&
                        process_.error() != QProcess::FailedToStart &&
                        process_.exitStatus() == QProcess::NormalExit;
    return {exited ? process_.exitCode() : -1, QString::fromStdString(contentsOf(printed_ / "output")),
            QString::fromStdString(contentsOf(printed_ / "errors"))};
}

Outcome Sandbox::run(const QString& arguments) {
    start(arguments);
    return finish();
}

Outcome Sandbox::render(const QString& options) {
    return run("render in.npy --wavelength 532nm --pixel 2.2um --z 0.1mm --backend cpu -o out.npy " +
               options);
}

void Sandbox::save(const std::string& name, const std::vector<Image>& frames) const {
    const auto writer = createNpyWriter(path() / name, {.size = frames.front().size(),
                                                        .planes = static_cast<int>(frames.size()),
                                                        .complex = frames.front().isComplex()});
    for (const Image& frame : frames)
        writer->append(frame);
    writer->finish();
}

void Sandbox::savePicture(const std::string& name, const std::vector<Field>& planes) const {
    const auto [width, height] = planes.front().size;
    std::string bytes = fmt::format("P{} {} {} 255\n", planes.size() == 1 ? 5 : 6, width, height);
    for (int pixel = 0; pixel < width * height; ++pixel)
        for (const Field& plane : planes)
            bytes += static_cast<char>(std::lround(std::clamp(plane.values[pixel].real(), 0.0, 255.0)));
    write(name, bytes);
}

std::vector<float> Sandbox::values(const std::string& name, int frame) const {
    return openSource(path() / name)->read(frame, Channel::Luma).toFloats();
}

std::map<std::string, std::string> Sandbox::files() const {
    std::map<std::string, std::string> contents;
    for (const auto& entry : std::filesystem::directory_iterator(path()))
        contents[entry.path().filename().string()] = contentsOf(entry.path());
    return contents;
}

} // namespace hololoupe::test
