#pragma once

#include "kernels/api/buffer.h"

#include <atomic>
#include <cstdint>
#include <optional>

namespace hololoupe {

/// Marks one state of a stage's result. The stages after it are current while they hold the same stamp.
using Stamp = std::uint64_t;

inline Stamp newStamp() {
    static std::atomic<Stamp> last = 0;
    return ++last;
}

/// Remembers what a stage's result was made from.
template <class Key>
class Kept {
public:
    /// Calls `make` unless the key is the last one. If that throws, nothing passes for current.
    template <class Make>
    Stamp update(const Key& key, Make make) {
        if (!holds(key)) {
            key_.reset();
            make();
            key_ = key;
            stamp_ = newStamp();
        }
        return stamp_;
    }

    bool holds(const Key& key) const { return key_ == key; }

private:
    std::optional<Key> key_;
    Stamp stamp_ = 0;
};

/// A real or complex wave on the device. Its owner's next update may overwrite it.
struct Wave {
    const Buffer<float>* values = nullptr;
    Size size;
    bool isComplex = false;
    Stamp stamp = 0;
    int count = 1; ///< The waves of a batch follow each other.

    std::size_t floatCount() const { return size.area() * (isComplex ? 2 : 1); }
};

} // namespace hololoupe
