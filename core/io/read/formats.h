#pragma once

#include "core/io/frame_source.h"
#include "core/io/read/input_file.h"

#include <fmt/core.h>

// One reader a format. openOneFile() picks among them, checks frame numbers, and adds the path to their
// Errors.

namespace hololoupe {

std::unique_ptr<FrameSource> openBmp(InputFile file);
std::unique_ptr<FrameSource> openCine(InputFile file);
std::unique_ptr<FrameSource> openHolo(InputFile file);
std::unique_ptr<FrameSource> openJpeg(InputFile file);
std::unique_ptr<FrameSource> openNpy(InputFile file);
std::unique_ptr<FrameSource> openPng(InputFile file);
std::unique_ptr<FrameSource> openPnm(InputFile file);
std::unique_ptr<FrameSource> openTiff(InputFile file);
std::unique_ptr<FrameSource> openVideo(InputFile file);

std::unique_ptr<FrameSource> openOneFile(const std::filesystem::path& path);
/// All the images of a folder, or those that fit a name with * for a number.
std::unique_ptr<FrameSource> openFolder(const std::filesystem::path& folder,
                                        const std::optional<std::string>& pattern);

/// The code of every warning that tells of a film's missing end. A watched folder waits for such a file.
inline constexpr const char* cutShortCode = "cut-short";

inline Warning missingFramesWarning(std::uint64_t present, std::uint64_t claimed) {
    return {cutShortCode,
            fmt::format("The file is cut short: it holds {} of its {} frames.", present, claimed)};
}

} // namespace hololoupe
