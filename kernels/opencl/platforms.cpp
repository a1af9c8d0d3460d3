#include "kernels/opencl/platforms.h"

#include <tuple>

namespace hololoupe::opencl {
namespace {

/// With no platform the loader answers with an error, which leaves the list empty.
std::vector<cl::Platform> allPlatforms() {
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    return platforms;
}

bool isGpu(const cl::Device& device) {
    return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
}

/// A GPU with memory of its own comes before a built-in one, and both before a processor.
auto promise(const cl::Device& device) {
    return std::tuple(isGpu(device), !device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>(),
                      device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
}

} // namespace

std::vector<cl::Device> usableDevices() {
    std::vector<cl::Device> usable;
    for (const cl::Platform& platform : allPlatforms()) {
        std::vector<cl::Device> devices;
        platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
        for (const cl::Device& device : devices)
            if (device.getInfo<CL_DEVICE_AVAILABLE>() && device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>())
                usable.push_back(device);
    }
    std::ranges::stable_sort(usable, std::greater(), promise);
    return usable;
}

DeviceInfo describeDevice(const cl::Device& device, int index) {
    return {"opencl", device.getInfo<CL_DEVICE_NAME>(), isGpu(device),
            device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(), index};
}

Survey surveyOpenCl() {
    Survey survey;
    for (const cl::Device& device : usableDevices())
        survey.devices.push_back(describeDevice(device, static_cast<int>(survey.devices.size())));
    if (survey.devices.empty()) {
        survey.reason = allPlatforms().empty() ? "no OpenCL platform is installed"
                                               : "no OpenCL platform has a usable device";
        survey.advice =
            "Install the driver (ICD) for your device: mesa-opencl-icd or rocm-opencl-icd for AMD, "
            "intel-opencl-icd for Intel, nvidia-opencl-icd for NVIDIA, or pocl-opencl-icd (PoCL) for "
            "any processor.";
    }
    return survey;
}

} // namespace hololoupe::opencl
