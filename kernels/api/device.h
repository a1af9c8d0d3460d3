// The contract between the engine and a back end. C++17, since CUDA compiles it too.
#pragma once

#include "kernels/api/device_error.h"
#include "kernels/api/geometry.h"
#include "kernels/api/memory.h"
#include "kernels/math/projection.h"
#include "kernels/math/tally.h"
#include "kernels/math/voxels.h"

#include <array>
#include <cstdint>
#include <memory>
#include <string>

namespace hololoupe {

struct DeviceInfo {
    std::string backend;
    std::string name;
    bool isGpu = false;
    std::size_t memoryBytes = 0; ///< All that it has, or may use; 0 when not known.
    int index = 0;               ///< Its place in its back end's survey.
};

/// See kernel_list.h.
enum class KernelId;

/// One run of a listed kernel.
struct Launch {
    KernelId kernel;
    Size grid;
    const void* args;
    std::size_t argsBytes;
    std::array<const Memory*, 8> buffers; ///< Null stands for one that the kernel will not touch.
    int bufferCount;
    /// The kernel runs over the grid once for each item of a batch, of which there are at most `mostItems`.
    int items = 1;
    /// The bytes from one item's part of each buffer to the next one's. All items share a buffer with 0.
    std::array<std::uint64_t, 8> strides{};
};

/// A GPU numbers the items of a batch with one dimension of its grid, which ends here.
inline constexpr int mostItems = 65535;

/// A complex wave that is 0 outside one region of its grid. The region may be empty.
struct GridPatch {
    GridPatch(const Memory& block, Region covered) : GridPatch(block, covered, 0, covered.width) {}
    /// The region's first value is the block's value number `offset`, and its rows lie `stride` values apart.
    GridPatch(const Memory& block, Region covered, int offset, int stride)
        : values(block), place{covered.x, covered.y, covered.width, covered.empty() ? 0 : covered.height,
                               offset,    stride} {}

    const Memory& values;
    math::PatchPlace place;
};

struct MeasuredStack {
    const Memory* modulus;
    const Memory* means = nullptr; ///< Only for a deviation.
    Memory* values = nullptr;      ///< All the results, if they are wanted.
    Memory* tallies = nullptr;     ///< One for each plane, by its number.
    /// An int, and a RowStretch and HL_SEGMENT floats for each segment that passes. Not touched if none does.
    Memory *count = nullptr, *places = nullptr, *store = nullptr;
};

/// An OpenGL texture that a device can write. Use and destroy it with the texture's context current.
class TextureLink {
public:
    virtual ~TextureLink() = default;
    /// Fills the texture with finished floats, without leaving the device.
    virtual void copyFrom(const Memory& values, Size size) = 0;
};

/// Work is queued in order and may run later; finish() waits for it. One thread at a time uses a device.
/// The same calls give the same bits every time.
class Device {
public:
    virtual ~Device() = default;

    virtual const DeviceInfo& info() const = 0;

    virtual std::unique_ptr<Memory> allocate(std::size_t bytes) = 0;
    /// `source` may be reused as soon as this returns; pinned memory only after finish(). On CUDA it may lie
    /// on the device, and then counts as pinned.
    virtual void upload(const void* source, std::size_t bytes, Memory& target) = 0;
    virtual void copy(const Memory& source, std::size_t bytes, Memory& target) = 0;
    virtual void clear(Memory& target, std::size_t bytes) = 0;
    /// Copies to the host what all the work so far leaves in the block, and waits for that.
    virtual void download(const Memory& source, std::size_t bytes, void* target) = 0;
    virtual void finish() = 0;
    /// Has later work wait for what another library has queued on this CUDA stream of its own.
    virtual void waitForStream(std::uintptr_t /*stream*/) {}

    virtual void launch(const Launch& launch) = 0;
    /// Leaves the merged result in the Tally numbered `slot`, on the device. Further items take the next
    /// ones.
    virtual void launchReduction(const Launch& launch, Memory& tallies, int slot) = 0;

    /// The unscaled Fourier transform of a real or complex wave. The two blocks may be the same.
    void transform(const Memory& wave, bool isComplex, Size size, Memory& spectrum) {
        transformBatch(wave, isComplex, size, 1, spectrum);
    }
    /// The same for waves that follow each other in their block, with fewer than 2^30 pixels in all. Several
    /// real waves need a second block for their spectra.
    virtual void transformBatch(const Memory& waves, bool isComplex, Size size, int count,
                                Memory& spectra) = 0;
    /// True when spectra are stored column after column, which saves the CPU a pass through memory.
    virtual bool transposesSpectra() const = 0;

    /// Multiplies a spectrum by the transfer function, transforms it back, and projects one region of it.
    void refocus(const Memory& spectrum, const math::Transfer& transfer, Region region,
                 math::Projection projection, Memory& values) {
        refocusStack(spectrum, &transfer, 1, region, projection, values);
    }
    /// The same for up to HL_PLANES functions that differ only in their depth. The planes follow each other.
    virtual void refocusStack(const Memory& spectrum, const math::Transfer* transfers, int planes,
                              Region region, math::Projection projection, Memory& values) = 0;
    /// The same for one function and the spectra of a batch. The planes follow each other.
    virtual void refocusBatch(const Memory& spectra, const math::Transfer& transfer, int count, Region region,
                              math::Projection projection, Memory& values) = 0;

    /// A transform and a refocus in one, for a wave whose spectrum is needed only once. It gives the complex
    /// values of one region. The two blocks may be the same.
    virtual void propagate(const GridPatch& wave, const math::Transfer& transfer, Region region,
                           Memory& values) = 0;

    /// Averages the detail of a stack over a square around each pixel, with reflected borders. The planes are
    /// at least 2 pixels wide, and no smaller than the square.
    virtual void measureStack(const math::WindowArgs& args, const MeasuredStack& stack) = 0;

    /// Null unless this device also drives the current OpenGL context. The texture is GL_R32F.
    /// Unlike the other calls, this one belongs to the context's thread.
    virtual std::unique_ptr<TextureLink> linkTexture(unsigned /*texture*/) const { return nullptr; }
};

inline std::size_t floatsOf(Region region, math::Projection projection) {
    return region.size().area() * (projection == math::ProjectField ? 2 : 1);
}

/// How many bins along x, from frequency 0, let anything through. A microscope's pixels are finer than the
/// wavelength, so most of its spectrum is evanescent, and those columns need no transform.
inline int passingBins(const math::Transfer& transfer) {
    int passing = 1, blocked = transfer.x.count / 2 + 1;
    while (passing < blocked) {
        const int bin = (passing + blocked) / 2;
        if (math::cosineSquared(transfer, bin, 0) > 0 &&
            math::cyclesSquared(transfer, bin, 0) <= transfer.highSquared)
            passing = bin + 1;
        else
            blocked = bin;
    }
    return passing;
}

/// The same function, for a spectrum that is stored column after column.
inline math::Transfer transposed(math::Transfer transfer) {
    std::swap(transfer.x, transfer.y);
    return transfer;
}

} // namespace hololoupe
