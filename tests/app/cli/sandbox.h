#pragma once

#include "core/base/image.h"
#include "tests/support/field.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#include <map>

namespace hololoupe::test {

struct Outcome {
    int status = 0; ///< -1 when a signal ended the program.
    QString output;
    QString errors;

    QJsonObject json() const { return QJsonDocument::fromJson(output.toUtf8()).object(); }
    /// Of the warnings in the JSON.
    QStringList codes() const;
};

/// A folder in which the real hololoupe-cli runs. It starts out with in.npy, one frame of noise, and
/// film.npy, six frames whose pixels all hold the frame's number plus one.
class Sandbox : public ScratchFolder {
public:
    static constexpr Size size{48, 32};

    Sandbox();

    /// Splits the arguments as a shell would.
    void start(const QString& arguments);
    Outcome finish();
    Outcome run(const QString& arguments);

    /// Renders in.npy at 532 nm with 2.2 µm pixels on the CPU, unless the options say otherwise.
    Outcome render(const QString& options);

    void save(const std::string& name, const std::vector<Image>& frames) const;
    /// An 8-bit PPM of red, green and blue planes, or a PGM of one.
    void savePicture(const std::string& name, const std::vector<Field>& planes) const;
    std::vector<float> values(const std::string& name, int frame = 0) const;

    /// Every file by its name, hidden ones too.
    std::map<std::string, std::string> files() const;

    QProcess& process() { return process_; }

private:
    ScratchFolder printed_;
    QProcess process_;
};

Image uniformImage(float value, Size size = Sandbox::size);

} // namespace hololoupe::test

#define VERIFY_DONE(call)                                                                                    \
    do {                                                                                                     \
        const hololoupe::test::Outcome doneOutcome = (call);                                                 \
        QVERIFY2(doneOutcome.status == 0, qPrintable(doneOutcome.errors));                                   \
    } while (false)
