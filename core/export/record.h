// Makes the record that an export holds about itself.
#pragma once

#include "core/export/request.h"

#include <map>

namespace hololoupe {

/// The recipe as an export in this folder holds it: with nothing left open, and with every path that leaves
/// the folder hidden. The user's own settings remember where those lead.
Recipe recordedIn(const std::filesystem::path& folder, const Recipe& recipe);

/// ASCII JSON, with paths relative to the exported file.
std::string recordOf(const ExportRequest& request, const RecordNotes& notes = {});

/// As --frames takes them, where it can.
std::string framesText(const std::vector<int>& frames);

/// The same for all the pictures of one series, and different for other exports.
std::string seriesOf(std::string_view record);

} // namespace hololoupe
