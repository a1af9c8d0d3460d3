#pragma once

#include "core/recipe/recipe.h"

#include <filesystem>
#include <string>

namespace hololoupe {

/// The length of the input's first file, and a digest of its start, middle and end. Exports among a folder's
/// frames are passed over. Empty if it cannot be read.
std::string fingerprintOf(const std::filesystem::path& input);

/// Tells recordings apart that start alike, by their last file and their number of files too.
std::string digestOfContents(const std::filesystem::path& input);

/// Never, for an empty fingerprint.
bool hasChangedSince(const std::string& fingerprint, const std::filesystem::path& input);

/// With nothing left open, and with its MoreFingerprints unless it has no fingerprint at all.
Recipe asStored(Recipe recipe);

/// In words such as "has changed", if its first file is another or it has lost files. Gaining some is left
/// untold, since it may still be recorded.
std::optional<std::string> changeOfRecording(const Recipe& stored);

/// Those of its background and its dark frame that are there, but not as they were.
std::vector<std::filesystem::path> changedCorrectionsOf(const Recipe& stored);

} // namespace hololoupe
