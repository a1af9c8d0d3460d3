// What an export says about itself: its recipe, with one more key, "export", for what was made of it.
#pragma once

#include "core/io/export.h"

#include <map>

namespace hololoupe {

inline constexpr const char* pngRecipeKey = "hololoupe-recipe";

/// The recipe as an export in this folder holds it: with nothing left open, and with every path that leaves
/// the folder hidden. The user's own settings remember where those lead.
Recipe recordedIn(const std::filesystem::path& folder, const Recipe& recipe);

/// Members that the key "export" has beside the options of the request.
using RecordNotes = std::map<std::string, std::string>;

inline constexpr const char* fingerprintNote = "fingerprint"; ///< Of the .npy file that a record lies beside.
inline constexpr const char* seriesNote = "series"; ///< The frames of the series that a PNG belongs to.
inline constexpr const char* averagedNote = "averaged_frames"; ///< Of the film, in a saved background.

/// ASCII JSON, with paths relative to the exported file.
std::string recordOf(const ExportRequest& request, const RecordNotes& notes = {});

/// As --frames takes them, where it can.
std::string framesText(const std::vector<int>& frames);

/// False for a plain recipe. Throws an Error for what is not JSON.
bool isRecord(std::string_view json);

/// A member of the key "export" that is text; empty if there is none.
std::string noteIn(std::string_view record, const char* name);

/// The same for all the pictures of one series, and different for other exports.
std::string seriesOf(std::string_view record);

} // namespace hololoupe
