#pragma once

#include <filesystem>
#include <string>

namespace hololoupe {

/// Of text; the same in every version and on every machine.
std::string digestOf(std::string_view bytes);

/// The length of the input's first file, and a digest of its start, middle and end. Exports among a folder's
/// frames are passed over. Empty if it cannot be read.
std::string fingerprintOf(const std::filesystem::path& input);

/// Never, for an empty fingerprint.
bool hasChangedSince(const std::string& fingerprint, const std::filesystem::path& input);

} // namespace hololoupe
