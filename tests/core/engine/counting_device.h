#pragma once

#include "kernels/api/device.h"

#include <utility>

namespace hololoupe::test {

struct Calls {
    int allocations = 0, uploads = 0, copies = 0, launches = 0, transforms = 0, refocuses = 0, waits = 0;

    bool operator==(const Calls&) const = default;
};

/// Passes every call on to a real device, and counts them.
class CountingDevice : public Device {
public:
    explicit CountingDevice(std::shared_ptr<Device> real) : real_(std::move(real)) {}

    /// The calls since the last time that this was asked.
    Calls takeCalls() { return std::exchange(calls_, {}); }

    const DeviceInfo& info() const override { return real_->info(); }
    bool transposesSpectra() const override { return real_->transposesSpectra(); }
    void finish() override {
        ++calls_.waits;
        real_->finish();
    }

    void download(const Memory& source, std::size_t bytes, void* target) override {
        ++calls_.waits;
        real_->download(source, bytes, target);
    }

    std::unique_ptr<Memory> allocate(std::size_t bytes) override {
        ++calls_.allocations;
        return real_->allocate(bytes);
    }
    void upload(const void* source, std::size_t bytes, Memory& target) override {
        ++calls_.uploads;
        real_->upload(source, bytes, target);
    }
    void copy(const Memory& source, std::size_t bytes, Memory& target) override {
        ++calls_.copies;
        real_->copy(source, bytes, target);
    }
    void clear(Memory& target, std::size_t bytes) override {
        ++calls_.launches;
        real_->clear(target, bytes);
    }
    void launch(const Launch& launch) override {
        ++calls_.launches;
        real_->launch(launch);
    }
    void launchReduction(const Launch& launch, Memory& tallies, int slot) override {
        ++calls_.launches;
        real_->launchReduction(launch, tallies, slot);
    }
    void transformBatch(const Memory& waves, bool isComplex, Size size, int count, Memory& spectra) override {
        calls_.transforms += count;
        real_->transformBatch(waves, isComplex, size, count, spectra);
    }
    void refocusBatch(const Memory& spectra, const math::Transfer& transfer, int count, Region region,
                      math::Projection projection, Memory& values) override {
        calls_.refocuses += count;
        real_->refocusBatch(spectra, transfer, count, region, projection, values);
    }
    void refocusStack(const Memory& spectrum, const math::Transfer* transfers, int planes, Region region,
                      math::Projection projection, Memory& values) override {
        calls_.refocuses += planes;
        real_->refocusStack(spectrum, transfers, planes, region, projection, values);
    }
    void propagate(const GridPatch& wave, const math::Transfer& transfer, Region region,
                   Memory& values) override {
        ++calls_.transforms;
        ++calls_.refocuses;
        real_->propagate(wave, transfer, region, values);
    }
    void measureStack(const math::WindowArgs& args, const MeasuredStack& stack) override {
        ++calls_.launches;
        real_->measureStack(args, stack);
    }

private:
    std::shared_ptr<Device> real_;
    Calls calls_;
};

} // namespace hololoupe::test
