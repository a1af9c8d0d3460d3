// The parts of the module _native. hololoupe/_native.pyi describes it; the package around it is the public
// API.
#pragma once

#include "core/model/image.h"

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

namespace hololoupe::python {

namespace nb = nanobind;

using SharedImage = std::shared_ptr<const Image>;

void bindRecipes(nb::module_& module);
void bindFileNames(nb::module_& module);
void bindRecordings(nb::module_& module);
void bindSessions(nb::module_& module);
void bindLinking(nb::module_& module);

} // namespace hololoupe::python
