// Phase steps that change across the frame, as when a mirror tilts while it moves.
#pragma once

#include "core/engine/fringes/phase_steps.h"
#include "core/engine/wave.h"
#include "core/recipe/fringes.h"
#include "core/recipe/recording.h"
#include "kernels/math/fringes.h"

namespace hololoupe {

/// Where the frames have carrier fringes, each gives a wave of its own, and the steps are their differences.
/// There is nothing where the fringes do not tell the steps, or the steps do not tilt. Waits for the device.
std::optional<PhaseSteps> tiltedStepsOfFringes(Device& device, const Recording& recording,
                                               FrequencyDisk sideband);

/// Starts from steps without a tilt. There is nothing unless tilts explain the samples much better.
std::optional<PhaseSteps> tiltedStepsOfSamples(const ShiftedSamples& samples, const PhaseSteps& even);

/// The share of the frame in which fewer than three of the tilted steps differ enough.
double shareWithAlikeSteps(const ShiftedSamples& samples, const PhaseSteps& steps);

math::TiltedStep tiltedStepOf(const PhaseSteps& steps, std::size_t frame);

} // namespace hololoupe
