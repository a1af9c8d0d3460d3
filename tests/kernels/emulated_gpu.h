#pragma once

#include "core/engine/backends.h"
#include "kernels/api/gpu_device.h"

namespace hololoupe::test {

/// Runs the GPUs' fused passes on the host, with a thread for each member of a group, so that they are tested
/// on machines without a GPU. All else goes to the CPU. It has no FFT library, and throws where one is
/// needed.
class EmulatedGpu final : public GpuDevice {
public:
    /// Without running, it only tells which sizes the passes serve.
    explicit EmulatedGpu(bool runsGroups = true) : runsGroups_(runsGroups) {}

    const DeviceInfo& info() const override { return info_; }
    std::unique_ptr<Memory> allocate(std::size_t bytes) override { return cpu_->allocate(bytes); }
    void upload(const void* source, std::size_t bytes, Memory& target) override {
        cpu_->upload(source, bytes, target);
    }
    void copy(const Memory& source, std::size_t bytes, Memory& target) override {
        cpu_->copy(source, bytes, target);
    }
    void clear(Memory& target, std::size_t bytes) override { cpu_->clear(target, bytes); }
    void download(const Memory& source, std::size_t bytes, void* target) override {
        cpu_->download(source, bytes, target);
    }
    void finish() override {}
    void launch(const Launch& launch) override { cpu_->launch(launch); }
    void launchReduction(const Launch& launch, Memory& tallies, int slot) override {
        cpu_->launchReduction(launch, tallies, slot);
    }

private:
    void fft(const Memory& source, Memory& target, FftShape shape, Direction direction) override;
    GroupSize largestGroup() const override { return {1024, std::size_t{227} << 10}; }
    void launchGroups(const GroupLaunch& launch) override;

    bool runsGroups_;
    DeviceInfo info_{"emulated", "an emulated GPU", true};
    std::shared_ptr<Device> cpu_ = openDevice(Backend::Cpu);
};

} // namespace hololoupe::test
