#include "core/platform/input_file.h"

#include "core/base/error.h"

#include <fcntl.h>
#include <sys/stat.h>

namespace hololoupe {

// Without O_NONBLOCK, opening a pipe would wait for a writer before it could be refused.
InputFile::InputFile(const std::filesystem::path& path)
    : path_(path), descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    if (!descriptor_.isOpen() && errno == ENOENT)
        throw Error("there is no such file");
    struct stat status {};
    if (!descriptor_.isOpen() || ::fstat(descriptor(), &status) != 0)
        throw Error("the file cannot be read: {}", systemCause());
    if (!S_ISREG(status.st_mode))
        throw Error("this is {}, not a file", S_ISDIR(status.st_mode) ? "a folder" : "a device or a pipe");
    size_ = status.st_size;
}

void InputFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    require(offset, bytes.size());
    while (!bytes.empty()) {
        const ssize_t count = ::pread(descriptor(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            throw Error("the file cannot be read: {}", systemCause());
        if (count == 0)
            throw Error("the file was cut short after it was opened");
        bytes = bytes.subspan(count);
        offset += count;
    }
}

std::string InputFile::read(std::uint64_t offset, std::size_t count) const {
    require(offset, count);
    std::string bytes(count, '\0');
    read(offset, std::as_writable_bytes(std::span(bytes)));
    return bytes;
}

std::uint64_t InputFile::littleEndianAt(std::uint64_t offset, std::size_t bytes) const {
    return littleEndian(read(offset, bytes));
}

void InputFile::require(std::uint64_t offset, std::uint64_t count, std::uint64_t itemBytes) const {
    if (offset > size_ || count > (size_ - offset) / itemBytes)
        throw Error("the file is cut short: it ends after {} bytes", size_);
}

void InputFile::requirePlausible(std::uint64_t decodedBytes, std::uint64_t bestRatio) const {
    constexpr std::uint64_t harmlessBytes = 16 << 20;
    if (decodedBytes > harmlessBytes && decodedBytes / bestRatio > size_)
        throw Error("the file is cut short or damaged: its {} bytes cannot hold the image it describes",
                    size_);
}

std::uint64_t bigEndian(std::string_view bytes) {
    std::uint64_t number = 0;
    for (const char byte : bytes)
        number = number << 8 | static_cast<unsigned char>(byte);
    return number;
}

std::uint64_t littleEndian(std::string_view bytes) {
    return bigEndian(std::string(bytes.rbegin(), bytes.rend()));
}

} // namespace hololoupe
