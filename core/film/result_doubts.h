#pragma once

#include "core/base/warning.h"
#include "core/engine/findings.h"
#include "core/recipe/recording.h"

namespace hololoupe {

/// The findings' own warnings, and one about the pixels that were replaced.
Warnings doubtsOf(const Findings& findings);

/// Adds the doubts about one frame to those of a job, which tells each only once.
void addDoubtsAboutFrame(Warnings& warnings, const Findings& findings, const Recording& recording);

} // namespace hololoupe
