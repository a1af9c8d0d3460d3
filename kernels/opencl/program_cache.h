#pragma once

#include "kernels/opencl/connection.h"

namespace hololoupe::opencl {

/// Compiles the text, unless the cache folder holds the result for this device and driver.
cl::Program buildProgram(const Connection& connection, const std::string& text, const std::string& options,
                         const std::string& cacheFolder);

} // namespace hololoupe::opencl
