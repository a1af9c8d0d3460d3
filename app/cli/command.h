#pragma once

#include "app/cli/warnings.h"
#include "app/options/syntax.h"
#include "core/base/table.h"

#include <nlohmann/json.hpp>

#include <memory>
#include <stop_token>

namespace hololoupe::cli {

using Json = nlohmann::ordered_json;

/// What a command found or did, said twice: for people, and for --json.
struct Report {
    std::string text;
    Json json = Json::object();
    bool isIncomplete = false; ///< Some of what was asked could not be done.
};

/// An object for each row.
Json rowsOf(const Table& table);

class Command {
public:
    virtual ~Command() = default;

    /// Its options write into this object.
    virtual Syntax syntax() = 0;

    /// Throws UsageError, Error, DeviceError, or Cancelled once a stop was asked for.
    virtual Report run(const std::stop_token& stop, Doubts& doubts) = 0;
};

/// In the order in which the help lists them.
std::vector<std::unique_ptr<Command>> createCommands();

} // namespace hololoupe::cli
