#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hololoupe {

/// One recording of a batch.
struct BatchInput {
    std::filesystem::path path;
    std::string label; ///< Its path from the folder that all share.
    std::string name;  ///< It takes the place of {name}, and no other recording of the batch has it.
};

/// A file is a recording. A folder gives each of its files, and each of its subfolders that holds frames.
/// HoloLoupe's exports among them are left out. Throws an Error if nothing is left.
std::vector<BatchInput> recordingsAmong(const std::vector<std::filesystem::path>& inputs);

bool hasNameField(const std::filesystem::path& pattern);
std::filesystem::path withName(const std::filesystem::path& pattern, const std::string& name);

} // namespace hololoupe
