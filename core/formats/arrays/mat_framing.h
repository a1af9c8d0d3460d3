#pragma once

#include "core/platform/input_file.h"

#include <vector>

namespace hololoupe {

/// Where the variables of a MAT-file of version 5 lie. It makes the checks that matio leaves out: that
/// library reads a cut variable as zeros, and a damaged one as other values.
class MatFraming {
public:
    /// Throws an Error if the file is cut short. It refers to the file for as long as it lives.
    explicit MatFraming(const InputFile& file);

    /// Throws an Error if this variable is compressed, and does not unpack to what was packed.
    void requireChecksum(std::size_t variable) const;

private:
    struct Variable {
        std::uint64_t start, bytes;
        bool isCompressed;
    };

    const InputFile& file_;
    std::vector<Variable> variables_;
};

} // namespace hololoupe
