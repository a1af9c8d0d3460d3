// Launches that the compiler checks against the kernel's signature. This takes in the text of every kernel,
// so it stays out of the headers that the programs include.
#pragma once

#include "kernels/api/buffer.h"
#include "kernels/api/kernel_list.h"

#include <type_traits>

namespace hololoupe {

/// A buffer that a kernel sees as another type, such as complex numbers as pairs of floats.
template <class T>
struct Recast {
    const Memory* memory;
    const Memory* get() const { return memory; }
};

template <class To, class From>
Recast<To> recast(Buffer<From>& buffer) {
    return {buffer.get()};
}

template <class To, class From>
Recast<const To> recast(const Buffer<From>& buffer) {
    return {buffer.get()};
}

/// A grid that a kernel runs over once for each of several items, such as frames or objects.
struct Batch {
    Batch(int width, int height) : grid{width, height} {}
    Batch(Size size, int count = 1) : grid(size), items(count) {}

    Size grid;
    int items = 1;
};

/// A buffer of which each item of a batch sees its own part, `length` values long. Items share any other
/// buffer.
template <class T>
struct Parts {
    const Memory* memory;
    std::size_t length;
    const Memory* get() const { return memory; }
};

template <class T>
Parts<T> inParts(Buffer<T>& buffer, std::size_t length) {
    return {buffer.get(), length};
}

template <class T>
Parts<const T> inParts(const Buffer<T>& buffer, std::size_t length) {
    return {buffer.get(), length};
}

namespace detail {

template <class T>
T* pointerOf(Buffer<T>&);
template <class T>
const T* pointerOf(const Buffer<T>&);
template <class T>
T* pointerOf(Recast<T>);
template <class T>
T* pointerOf(Parts<T>);

template <class Shared>
std::uint64_t strideOf(const Shared&) {
    return 0;
}
template <class T>
std::uint64_t strideOf(const Parts<T>& parts) {
    return parts.length * sizeof(T);
}

template <auto kernel, class Result, class Args, class... Buffers>
Launch describeLaunch(Batch batch, const Args& args, Buffers&... buffers) {
    static_assert(std::is_same_v<Result, decltype(kernel(0, 0, args, pointerOf(buffers)...))>);
    return {ListedKernel<kernel>::id, batch.grid,         &args,       sizeof args,
            {buffers.get()...},       sizeof...(buffers), batch.items, {strideOf(buffers)...}};
}

} // namespace detail

template <auto kernel, class Args, class... Buffers>
void run(Device& device, Batch batch, const Args& args, Buffers&&... buffers) {
    if (batch.grid.width > 0 && batch.grid.height > 0 && batch.items > 0)
        device.launch(detail::describeLaunch<kernel, void>(batch, args, buffers...));
}

template <auto kernel, class Args, class... Buffers>
void reduce(Device& device, Batch batch, TallySlot result, const Args& args, Buffers&&... buffers) {
    device.launchReduction(detail::describeLaunch<kernel, math::Tally>(batch, args, buffers...),
                           *result.tallies, result.slot);
}

} // namespace hololoupe
