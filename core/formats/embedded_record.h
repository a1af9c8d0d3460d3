// The record of an export is its recipe, with one more key, "export", for what was made of it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace hololoupe {

inline constexpr const char* recipeExtension = ".hololoupe";
inline constexpr const char* exportKey = "export";

/// Members that the key "export" has beside the options of the request.
using RecordNotes = std::map<std::string, std::string>;
inline constexpr const char* fingerprintNote = "fingerprint"; ///< Of the file that a record lies beside.
inline constexpr const char* seriesNote = "series"; ///< The frames of the series that a picture belongs to.
inline constexpr const char* averagedNote = "averaged_frames"; ///< Of the film, in a saved background.

/// The record that an export holds or has beside it, found without reading any pixels. There is nothing for
/// any other file. Its Errors give the cause and leave the path to the caller.
std::optional<std::string> embeddedRecordOf(const std::filesystem::path& path);
/// People save results beside their frames, where they would pass for more frames and spoil every average.
bool isExport(const std::filesystem::path& file);

/// Where an export keeps its record if its format has no place for one: NAME.npy.hololoupe.
/// Tables, SVG and PDF do likewise.
std::filesystem::path recipeFileBeside(std::filesystem::path file);
/// The record in that place. It is empty unless it is about the file as it is now.
std::string recordBeside(const std::filesystem::path& file);

/// The file's length, and a digest of its start, middle and end. It is empty if the file cannot be read.
std::string fingerprintOfFile(const std::filesystem::path& path);

/// False for a plain recipe. Throws an Error for what is not JSON.
bool isRecord(std::string_view json);

/// A member of the key "export" that is text; empty if there is none.
std::string noteIn(std::string_view record, const char* name);

} // namespace hololoupe
