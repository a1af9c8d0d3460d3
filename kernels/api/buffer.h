#pragma once

#include "kernels/api/device.h"

#include <vector>

namespace hololoupe {

/// Device memory that only ever grows, so that steady work allocates nothing.
template <class T>
class Buffer {
public:
    /// What it held is lost when it has to grow.
    Buffer& reserve(Device& device, std::size_t count) {
        if (!memory_ || memory_->bytes() < count * sizeof(T)) {
            memory_.reset();
            memory_ = device.allocate(std::max<std::size_t>(count, 1) * sizeof(T));
        }
        return *this;
    }

    void upload(Device& device, const T* values, std::size_t count) {
        device.upload(values, count * sizeof(T), *reserve(device, count));
    }

    void setToZero(Device& device, std::size_t count) {
        device.clear(*reserve(device, count), count * sizeof(T));
    }

    void copyFrom(Device& device, const Buffer& source, std::size_t count) {
        device.copy(*source, count * sizeof(T), *reserve(device, count));
    }

    /// Waits for the device.
    std::vector<T> download(Device& device, std::size_t count) const {
        std::vector<T> values(count);
        device.download(*memory_, count * sizeof(T), values.data());
        return values;
    }

    Memory& operator*() { return *memory_; }
    const Memory& operator*() const { return *memory_; }
    const Memory* get() const { return memory_.get(); }

private:
    std::unique_ptr<Memory> memory_;
};

/// Where a reduction leaves its result.
struct TallySlot {
    Buffer<math::Tally>& tallies;
    int slot = 0;
};

} // namespace hololoupe
