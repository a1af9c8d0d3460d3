// The physics in double precision, on periodic grids: slow, short, and independent of kernels/.
#pragma once

#include "core/recipe/recipe.h"
#include "tests/support/field.h"

namespace hololoupe::test::reference {

/// What a plane wave of `u` and `v` cycles per pixel is multiplied by, on its way to `z` upstream.
Value transfer(double u, double v, const Optics& optics, double z);

Field propagate(const Field& wave, const Optics& optics, double z);

/// The band's ends are whole numbers of cycles, so that the bins on them are told exactly.
Field bandPass(const Field& wave, int low, int high);

bool covers(const Clean& clean, int x, int y);

/// The wave at the sensor, once the disk is 0 in its own plane.
Field zeroed(const Field& wave, const Optics& optics, const Clean& clean);

} // namespace hololoupe::test::reference
