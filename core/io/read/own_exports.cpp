#include "core/io/read/own_exports.h"

#include "core/io/embedded_record.h"
#include "core/io/read/file_names.h"
#include "core/model/error.h"

namespace hololoupe {

bool isExport(const std::filesystem::path& file) {
    try {
        return embeddedRecordOf(file).has_value();
    } catch (const Error&) {
        return false;
    }
}

std::vector<std::filesystem::path> recordingsAmong(const std::vector<std::filesystem::path>& files) {
    std::vector<std::filesystem::path> recordings;
    for (const auto& group : groupsAmong(files))
        if (!isExport(group.front()))
            recordings.insert(recordings.end(), group.begin(), group.end());
    return recordings;
}

} // namespace hololoupe
