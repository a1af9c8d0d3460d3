#include "core/platform/atomic_file.h"

#include "core/base/error.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "core/base/paths.h"
#include <cstdio>
#include <random>

namespace hololoupe {
namespace {

namespace fs = std::filesystem;

/// Hidden, so that it is not taken for a frame, and short, since the target's name may be as long as names
/// get.
fs::path temporaryBeside(const fs::path& file) {
    std::random_device random;
    return folderOf(file) /
           fmt::format(".hololoupe-{:08x}{:08x}{}", random(), random(), file.extension().string());
}

bool isSameFile(const fs::path& one, const fs::path& other) {
    std::error_code absent;
    return equivalent(one, other, absent);
}

} // namespace

AtomicFile::AtomicFile(const fs::path& target, mode_t permissions)
    : target_(target), destination_(followLinks(target)), temporary_(temporaryBeside(destination_)) {
    struct stat existing {};
    const bool replaces = ::stat(destination_.c_str(), &existing) == 0;
    if (!replaces && errno != ENOENT)
        fail(systemCause());
    if (replaces && !S_ISREG(existing.st_mode))
        fail(S_ISDIR(existing.st_mode) ? "it is a folder" : "it is not a regular file");
    // Renaming would pass over the protection, and access() alone lets root through.
    if (replaces && ((existing.st_mode & 0222) == 0 || ::access(destination_.c_str(), W_OK) != 0))
        fail("it is write-protected");

    descriptor_ = Descriptor(
        ::open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : permissions));
    if (!descriptor_.isOpen())
        fail(errno == ENOENT ? fmt::format("the folder {} does not exist", folderOf(destination_).string())
                             : systemCause());
    if (!replaces)
        return;
    // Only root may keep the owner. A group that cannot be kept must not hand its rights to another group.
    const bool keepsGroup = ::fchown(descriptor(), existing.st_uid, existing.st_gid) == 0 ||
                            ::fchown(descriptor(), static_cast<uid_t>(-1), existing.st_gid) == 0;
    // Disks that have no permissions refuse, which loses nothing.
    ::fchmod(descriptor(), existing.st_mode & (keepsGroup ? 0777 : 0707));
}

AtomicFile::~AtomicFile() {
    if (!temporary_.empty())
        ::unlink(temporary_.c_str());
}

void AtomicFile::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor(), bytes.data(), bytes.size());
        if (count >= 0)
            bytes = bytes.subspan(count);
        else if (errno != EINTR)
            fail(errno == ENOSPC ? "the disk is full" : systemCause());
    }
}

void AtomicFile::writeAt(std::uint64_t offset, std::span<const std::byte> bytes) {
    const off_t before = ::lseek(descriptor(), 0, SEEK_CUR);
    if (::lseek(descriptor(), static_cast<off_t>(offset), SEEK_SET) < 0)
        fail(systemCause());
    write(bytes);
    ::lseek(descriptor(), before, SEEK_SET);
}

void AtomicFile::close() {
    // A network disk may report that it is full as late as fsync or close.
    if (descriptor_.isOpen() && (::fsync(descriptor()) != 0 || ::close(descriptor_.release()) != 0))
        fail(systemCause());
}

void AtomicFile::commit() {
    close();
    if (std::rename(temporary_.c_str(), destination_.c_str()) != 0)
        fail(systemCause());
    temporary_.clear();
}

void AtomicFile::fail(std::string_view cause) const {
    throw Error("{}: cannot be written: {}", target_.string(), cause);
}

bool isSameDestination(const fs::path& one, const fs::path& other) {
    const fs::path first = followLinks(one), second = followLinks(other);
    return isSameFile(first, second) ||
           (first.filename() == second.filename() && isSameFile(folderOf(first), folderOf(second)));
}

fs::path followLinks(fs::path path) {
    constexpr int longestChain = 40;
    std::error_code ignored;
    for (int links = 0; links < longestChain && is_symlink(path, ignored); ++links)
        path = path.parent_path() / read_symlink(path, ignored);
    return path;
}

} // namespace hololoupe
