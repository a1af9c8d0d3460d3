#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// Which files of a folder are frames. Only their names are looked at, so that thousands cost little.

namespace hololoupe {

struct FolderListing {
    std::vector<std::filesystem::path> files;   ///< In no order.
    std::vector<std::filesystem::path> skipped; ///< Those that look like images, but are not taken.
};

/// "*.tif *.png", and so on for all that can be read: a file dialog's filter.
std::string recordingPatterns();

/// One of those in recordingPatterns().
bool hasRecordingExtension(const std::filesystem::path& file);

/// A name with a * for the number in a sequence.
bool isPattern(const std::filesystem::path& input);

/// What names the files that are made from an input: a file's stem, a folder's name, or a pattern without its
/// *.
std::string nameOfRecording(const std::filesystem::path& input);

/// The images of a folder or, given a name with * for a number, the files that fit it. Never hidden ones.
FolderListing listFrames(const std::filesystem::path& folder, const std::optional<std::string>& pattern);

/// False for the formats that hold a single picture, which need not be opened to be counted.
bool mayHoldSeveralFrames(const std::filesystem::path& file);

struct Sequence {
    std::filesystem::path pattern; ///< For openSource().
    int files = 0;
    int position = 0; ///< Of the file that was asked about.
};

/// The numbered files that this one belongs to, if there are others.
std::optional<Sequence> sequenceAround(const std::filesystem::path& file);

} // namespace hololoupe
