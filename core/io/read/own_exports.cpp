#include "core/io/read/own_exports.h"

#include "core/io/embedded_record.h"
#include "core/model/error.h"

namespace hololoupe {

bool isExport(const std::filesystem::path& file) {
    try {
        return embeddedRecordOf(file).has_value();
    } catch (const Error&) {
        return false;
    }
}

} // namespace hololoupe
