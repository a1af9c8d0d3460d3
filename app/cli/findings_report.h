#pragma once

#include "app/cli/command.h"
#include "core/engine/findings.h"
#include "core/recipe/recipe.h"
#include "kernels/api/device.h"

namespace hololoupe::cli {

void addDevice(Report& report, const DeviceInfo& device);

/// The settings that the recording decided.
void addChoices(Report& report, const Recipe& recipe);

/// Those, and the sideband, the phase steps and the scale that went into a view, where the mode has them.
void addFindings(Report& report, const Findings& findings, const Recipe& recipe, View view, Size size);

} // namespace hololoupe::cli
