#include "core/platform/file_stamp.h"

#include "core/base/error.h"

namespace hololoupe {

FileStamp::FileStamp(const std::filesystem::path& file) {
    std::error_code gone;
    bytes_ = file_size(file, gone);
    if (!gone)
        modified_ = last_write_time(file, gone);
    exists_ = !gone;
}

void FileStamp::requireCurrent(const std::filesystem::path& file) const {
    if (const FileStamp now(file); now.exists_ && now != *this)
        throw Error("{}: the file has changed since it was opened", file.string());
}

} // namespace hololoupe
