#include "core/engine/phase/phase_stage.h"

#include "core/engine/phase/quality_unwrap.h"
#include "kernels/api/launch.h"

namespace hololoupe {

Wave PhaseStage::flattened(const Plane& plane, const Flattening& flattening, const Refocus& refocus) {
    plane_.stamp = keptPlane_.update({plane, flattening}, [&] {
        plane_ = {&values_, plane.size, true};
        refocus(*values_.reserve(device_, plane_.floatCount()));
        isBackground_.assign(backgroundCellsOf(plane.size).area(), true);
        if (flattening.order) {
            const bool usesRegions = !doubtAboutRegions(flattening, plane.size);
            BackgroundFit fit = flattener_.fit(
                plane_, *flattening.order,
                std::span(flattening.regions).first(usesRegions ? flattening.regions.size() : 0));
            flattener_.subtract(fit.surface, plane.size, values_);
            isBackground_ = std::move(fit.isBackground);
        }
    });
    return plane_;
}

void PhaseStage::showUnwrapped(Unwrapping method, double scale, Region region, Buffer<float>& values,
                               const Progress& progress) {
    keptTurns_.update({plane_.stamp, method}, [&] { unwrap(method, progress); });
    const math::UnwrappedArgs args{plane_.size.width, region.x,   region.y,
                                   region.width,      baseTurns_, static_cast<float>(scale)};
    run<math::showUnwrapped>(device_, region.size(), args, phase_, turns_, values);
}

void PhaseStage::unwrap(Unwrapping method, const Progress& progress) {
    const Size size = plane_.size, grid = backgroundCellsOf(size);
    const math::ProjectArgs toPhase{
        .stride = size.width, .width = size.width, .isComplex = 1, .projection = math::ProjectPhase};
    run<math::project>(device_, size, toPhase, values_, phase_.reserve(device_, size.area()));
    if (method == Unwrapping::Fast) {
        leastSquares_.findTurns(plane_, phase_, turns_, progress);
    } else {
        const std::vector<float> phase = phase_.download(device_, size.area());
        std::vector<math::Complex> wave(size.area());
        (*values_).read(0, wave.size() * sizeof(math::Complex), wave.data());
        turns_.upload(device_, turnsThroughNoise(wave, phase, size).data(), size.area());
    }

    run<math::sampleValues>(device_, grid, math::SampleArgs{size.width, size.height, grid.width, grid.height},
                            turns_, cellTurns_.reserve(device_, grid.area()));
    const std::vector<float> all = cellTurns_.download(device_, grid.area());
    std::vector<float> background;
    for (std::size_t cell = 0; cell < all.size(); ++cell)
        if (isBackground_[cell])
            background.push_back(all[cell]);
    std::ranges::sort(background);
    baseTurns_ = background[background.size() / 2];
}

} // namespace hololoupe
