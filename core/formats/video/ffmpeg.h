#pragma once

#include "core/formats/writers.h"
#include "core/platform/child_process.h"
#include "core/platform/input_file.h"

namespace hololoupe {

/// The words of a command for ffmpeg or ffprobe.
class FfmpegCommand {
public:
    /// Throws an Error that says how to install the program, if it is missing.
    explicit FfmpegCommand(const char* program);

    /// Appends words that are separated by spaces. They never hold a user's text.
    FfmpegCommand& add(std::string_view words);
    /// Appends a file's name, in the form that cannot be taken for an option or a protocol.
    FfmpegCommand& addFile(const std::filesystem::path& path);
    /// Opens a film, and lets it refer to nothing on the network.
    FfmpegCommand& addInput(const InputFile& file);

    ChildProcess start() const { return {program_, arguments_}; }

private:
    std::filesystem::path program_;
    std::vector<std::string> arguments_;
};

/// The record in the comment of an MP4.
std::string recordInMp4(InputFile file);
std::unique_ptr<PictureWriter> createMp4Writer(const std::filesystem::path& path,
                                               const PictureLayout& layout);

} // namespace hololoupe
