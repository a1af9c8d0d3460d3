#pragma once

#include "kernels/api/group_launch.h"
#include "kernels/opencl/connection.h"

#include <vector>

namespace hololoupe::opencl {

/// The listed kernels, compiled for one device.
class Program {
public:
    Program(std::shared_ptr<const Connection> connection, const std::string& cacheFolder);

    void launch(const Launch& launch);
    /// How many tallies a reduction leaves in `partials`, before it merges those of each item.
    std::size_t partialTallies(const Launch& launch) const;
    void launchReduction(const Launch& launch, Memory& partials, Memory& tallies, int slot);
    void launchGroups(const GroupLaunch& launch);
    GroupSize largestGroup() const { return largestGroup_; }

private:
    struct Kernel {
        cl::Kernel handle;
        std::string operation;
        std::size_t groupSize; ///< A power of two that the device can run, and hold a Tally for each item of.
        GroupSize largest;
    };

    Kernel createKernel(const cl::Program& program, const std::string& name) const;
    Kernel& prepare(const Launch& launch);

    template <class... Values>
    void setArguments(Kernel& kernel, cl_uint first, const Values&... values) const;
    void enqueue(const Kernel& kernel, const cl::NDRange& items, const cl::NDRange& group) const;

    std::shared_ptr<const Connection> connection_;
    bool isGpu_ = (connection_->device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
    std::vector<Kernel> kernels_; ///< By KernelId.
    Kernel mergePartials_;
    std::vector<Kernel> groupKernels_; ///< By GroupKernelId.
    GroupSize largestGroup_;
};

} // namespace hololoupe::opencl
