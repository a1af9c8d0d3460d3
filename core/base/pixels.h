// Memory for images, which is recycled so that a film plays without allocating any.
#pragma once

#include <memory>
#include <vector>

namespace hololoupe {

/// Any thread may call these.
void* takePixelMemory(std::size_t bytes);
void returnPixelMemory(void* memory, std::size_t bytes) noexcept;

/// Frees what is kept for the next images.
void releaseSparePixels();

/// From now on, new images lie in memory from this function where it has some, so that a GPU reads them
/// directly.
void pinPixelsWith(std::shared_ptr<void> (*allocate)(std::size_t bytes));

template <class Sample>
struct PixelAllocator {
    using value_type = Sample;

    PixelAllocator() = default;
    template <class Other>
    PixelAllocator(const PixelAllocator<Other>& /*other*/) {}

    Sample* allocate(std::size_t count) {
        return static_cast<Sample*>(takePixelMemory(count * sizeof(Sample)));
    }
    void deallocate(Sample* memory, std::size_t count) noexcept {
        returnPixelMemory(memory, count * sizeof(Sample));
    }
    bool operator==(const PixelAllocator&) const = default;
};

template <class Sample>
using Pixels = std::vector<Sample, PixelAllocator<Sample>>;

} // namespace hololoupe
