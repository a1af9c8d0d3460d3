#pragma once

#include "core/formats/frame_source.h"

namespace hololoupe {

/// A file, a folder, or a name with a * for the number in a sequence. It throws an Error that names the file
/// and the cause.
std::unique_ptr<FrameSource> openSource(const std::filesystem::path& path, const SourceOptions& options = {});

/// The frames of several files, in the order given.
std::unique_ptr<FrameSource> openSources(const std::vector<std::filesystem::path>& files,
                                         const SourceOptions& options = {});

} // namespace hololoupe
