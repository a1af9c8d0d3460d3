#pragma once

#include "core/formats/frame_source.h"
#include "core/platform/file_stamp.h"

namespace hololoupe {

/// The frames of several files, of which one at a time is open.
class FileSeries final : public FrameSource {
public:
    /// Takes at least one file, and throws when none can be read.
    FileSeries(std::vector<std::filesystem::path> files, SourceOptions options);

    const SourceInfo& info() const override { return info_; }
    Image read(int frame, Channel channel) override;
    std::function<Image()> readerOf(int frame, Channel channel) const override;
    void requireUnchanged() const override;
    std::string nameOf(int frame) const override;

    std::vector<std::filesystem::path> files() const;
    void append(const std::vector<std::filesystem::path>& files);
    Warnings& warnings() { return info_.warnings; }

private:
    struct Member {
        std::filesystem::path file;
        int firstFrame;
        FileStamp stamp;
    };

    const Member& memberHolding(int frame) const;
    int countFramesOf(const Member& member);

    SourceOptions options_;
    SourceInfo info_;
    std::vector<Member> members_;
    std::uintmax_t bytesOfOneFrame_ = 0; ///< The length of the last file that held a single frame.
    std::unique_ptr<FrameSource> open_;
    std::filesystem::path openFile_;
};

} // namespace hololoupe
