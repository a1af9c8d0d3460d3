#include "tests/support/test_files.h"

#include "core/platform/child_process.h"
#include <fstream>
#include <sstream>

namespace hololoupe::test {

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::path file = path() / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

std::string contentsOf(const std::filesystem::path& file) {
    std::ostringstream contents;
    contents << std::ifstream(file, std::ios::binary).rdbuf();
    return contents.str();
}

std::filesystem::path fixture(const std::filesystem::path& name) {
    // The tests may have been built on another machine, and be run from a checkout's root.
    const std::filesystem::path built = HOLOLOUPE_SOURCE_DIR "/tests/fixtures";
    return (exists(built) ? built : std::filesystem::absolute("tests/fixtures")) / name;
}

std::filesystem::path realData(const std::filesystem::path& name) {
    const QString folder = qEnvironmentVariable("HOLOLOUPE_DATA", HOLOLOUPE_SOURCE_DIR "/../shared/data");
    return std::filesystem::absolute(folder.toStdString()).lexically_normal() / name;
}

bool isRequired(std::string_view name) {
    return qEnvironmentVariable("HOLOLOUPE_REQUIRE")
        .remove(' ')
        .split(',')
        .contains(QString::fromStdString(std::string(name)));
}

bool hasFfmpeg() {
    return findProgram("ffmpeg") && findProgram("ffprobe");
}

} // namespace hololoupe::test
