#pragma once

#include "kernels/api/module.h"

#include <CL/opencl.hpp>

namespace hololoupe::opencl {

/// The devices of every platform, the most promising first.
std::vector<cl::Device> usableDevices();

DeviceInfo describeDevice(const cl::Device& device, int index);

Survey surveyOpenCl();

} // namespace hololoupe::opencl
