#pragma once

#include "kernels/api/group_launch.h"

#include <optional>

namespace hololoupe {

/// What a library's FFT is planned for: `count` waves that follow each other.
struct FftShape {
    Size size;
    int count = 1;

    std::size_t values() const { return size.area() * count; }
    bool operator==(const FftShape& other) const { return size == other.size && count == other.count; }
};

/// What CUDA and OpenCL share. Transforms are fused kernels where each side is 48, 64, 80 or 112 times a
/// power of two, as those of padded grids and of the windows around objects are, and a library's FFT
/// otherwise.
class GpuDevice : public Device {
public:
    void transformBatch(const Memory& waves, bool isComplex, Size size, int count, Memory& spectra) override;
    bool transposesSpectra() const override { return false; }
    void refocusStack(const Memory& spectrum, const math::Transfer* transfers, int planes, Region region,
                      math::Projection projection, Memory& values) override;
    void refocusBatch(const Memory& spectra, const math::Transfer& transfer, int count, Region region,
                      math::Projection projection, Memory& values) override;
    void propagate(const GridPatch& wave, const math::Transfer& transfer, Region region,
                   Memory& values) override;
    void measureStack(const math::WindowArgs& args, const MeasuredStack& stack) override;

protected:
    enum class Direction { Forward, Inverse };

    /// Unscaled in both directions. The two blocks may be the same.
    virtual void fft(const Memory& source, Memory& target, FftShape shape, Direction direction) = 0;

    virtual GroupSize largestGroup() const = 0;
    virtual void launchGroups(const GroupLaunch& launch) = 0;

private:
    struct Passes {
        math::LineShape rows, columns;
    };

    std::optional<Passes> passesFor(Size size, int count) const;
    void runRows(const math::RowPassArgs& args, const Memory& source, Memory& target);
    static math::RefocusPassArgs refocusArgs(const Passes& passes, const math::Transfer& transfer,
                                             Region region);
    void refocusByPasses(GroupKernelId columnPass, const Memory& spectra, const Passes& passes,
                         const math::RefocusPassArgs& args, int planes, Region region,
                         math::Projection projection, Memory& values);
    void refocusByLibrary(const Memory& spectra, const math::Transfer& transfer,
                          const math::ProjectArgs& result, Batch planes, Memory& values);

    Buffer<math::Complex> scratch_, spectra_;
    Buffer<math::Tally> tileTallies_;
};

} // namespace hololoupe
