#pragma once

#include <QTemporaryDir>

#include <filesystem>
#include <string>
#include <string_view>

namespace hololoupe::test {

/// A folder that is deleted with all that was put in it.
class ScratchFolder {
public:
    std::filesystem::path path() const { return folder_.path().toStdString(); }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path() / name; }

    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    QTemporaryDir folder_;
};

std::string contentsOf(const std::filesystem::path& file);

/// A file under tests/fixtures.
std::filesystem::path fixture(const std::filesystem::path& name);

/// A recording that is not part of the project, from HOLOLOUPE_DATA or ../shared/data. It may not exist.
std::filesystem::path realData(const std::filesystem::path& name);

/// True when HOLOLOUPE_REQUIRE, such as "cuda,opencl,interop", lists the name: its absence is then a failure.
bool isRequired(std::string_view name);

bool hasFfmpeg();

} // namespace hololoupe::test

/// Skips the test, or fails it if HOLOLOUPE_REQUIRE lists the name of what is missing.
#define SKIP_UNLESS_REQUIRED(name, reason)                                                                   \
    do {                                                                                                     \
        QVERIFY2(!isRequired(name), reason);                                                                 \
        QSKIP(reason);                                                                                       \
    } while (false)

#define SKIP_WITHOUT(file)                                                                                   \
    if (!std::filesystem::exists(file))                                                                      \
    SKIP_UNLESS_REQUIRED("data", "the real recordings are not here: set HOLOLOUPE_DATA")
