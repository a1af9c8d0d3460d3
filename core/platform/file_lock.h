#pragma once

#include "core/platform/descriptor.h"
#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>

namespace hololoupe {

/// An exclusive lock on a file that is made for it. The system lets go of it if the process dies.
class FileLock {
public:
    /// It does not wait: see isHeld().
    explicit FileLock(std::filesystem::path file)
        : file_(std::move(file)), descriptor_(::open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)) {
        isHeld_ = descriptor_.isOpen() &&
                  (::flock(descriptor_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK);
    }
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock() {
        if (isHeld_)
            ::unlink(file_.c_str());
    }

    /// It is also true on a disk that has no locks.
    bool isHeld() const { return isHeld_; }

private:
    std::filesystem::path file_;
    Descriptor descriptor_;
    bool isHeld_ = false;
};

} // namespace hololoupe
