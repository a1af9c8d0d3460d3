// The files behind an input that stands for several, found without opening any.
#pragma once

#include "core/formats/frame_names.h"

#include <filesystem>
#include <optional>
#include <vector>

namespace hololoupe {

/// The images in a folder, those that fit a pattern, or else the input itself.
std::vector<std::filesystem::path> membersOf(const std::filesystem::path& input);

/// Those of its members that are frames, in their order.
FolderFrames framesOf(const std::filesystem::path& input);

/// It names a file, a folder or a sequence that is not there. False if that cannot be told.
bool isMissing(const std::filesystem::path& input);

/// A number that changes when a member is written, added or deleted. Empty when none is left.
std::optional<std::size_t> revisionOf(const std::filesystem::path& input);

} // namespace hololoupe
