// The parsers that the project wrote itself, for the seeded damage test and for the fuzzer.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hololoupe::test {

struct Parser {
    std::string name;
    std::vector<std::string> soundFiles;
    /// Throws an Error to refuse the file. Any other exception is a fault of the parser.
    void (*read)(const std::filesystem::path& file);
};

const std::vector<Parser>& ownParsers();

} // namespace hololoupe::test
