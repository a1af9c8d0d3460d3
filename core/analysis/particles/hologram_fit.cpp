#include "core/analysis/particles/hologram_fit.h"

#include "core/analysis/particles/scatterer_step.h"
#include "kernels/api/launch.h"

namespace hololoupe {
namespace {

/// In coarse pixels: well beyond the slowest fringes that are fitted.
constexpr float unevenLightSigma = 40;
/// Sums over the rays are split into about this many pieces, which fills a GPU.
constexpr int sumPieces = 65536;
/// The device adds up this many runs of rays at a time, and the host the rest.
constexpr int runsPerSum = 64;
constexpr int pullsPerBatch = math::DiskParameters * HL_LANES;

} // namespace

HologramFit::HologramFit(Device& device, const CoarseGrid& grid)
    : device_(device), grid_(grid), fine_(device) {
    const std::size_t frame = grid.grid().wave.area(), area = grid.grid().size.area();
    sampleRays_.upload(device, grid.sampleRays().data(), grid.sampleRays().size());
    contrast_.reserve(device, frame);
    wave_.reserve(device, frame);
    spectrum_.reserve(device, area);
    // Nothing ever writes the margins of the one, or the unused bins of the other.
    misfit_.setToZero(device, area);
    scattered_.setToZero(device, area);
}

void HologramFit::start(const Wave& hologram) {
    const Grid& grid = grid_.grid();
    const int factor = grid_.factor();
    fine_.update(hologram, Region::whole(hologram.size),
                 {hologram.size, {factor * grid.size.width, factor * grid.size.height}, {}});
    const Size stored = device_.transposesSpectra() ? Size{grid.size.height, grid.size.width} : grid.size;
    run<math::coarsenSpectrum>(device_, stored,
                               math::CoarsenArgs{stored.width, stored.height, factor, unevenLightSigma},
                               fine_.values(), spectrum_);
    device_.refocus(*spectrum_, identityTransfer(grid), Region::whole(grid.wave), math::ProjectReal,
                    *contrast_);
}

const Buffer<math::Complex>& HologramFit::misfitOf(const std::vector<Scatterer>& scatterers) {
    const Grid& grid = grid_.grid();
    const std::vector<math::DiskBatch> batches = inBatches(scatterers);
    disks_.upload(device_, batches.data(), batches.size());
    batches_ = static_cast<int>(batches.size());
    run<math::sumDisks>(device_, grid_.rayRows(), argsFor(grid_.rayCount(), grid_.rayRows().width),
                        grid_.rays(), disks_, scattered_);
    device_.refocus(*scattered_, identityTransfer(grid), Region::whole(grid.wave), math::ProjectField,
                    *wave_);
    run<math::subtractWave>(
        device_, grid.wave,
        math::MisfitArgs{grid.wave.width, grid.wave.height, grid.size.width, CoarseGrid::feather}, contrast_,
        wave_, misfit_);
    device_.transform(*misfit_, false, grid.size, *spectrum_);
    return spectrum_;
}

void HologramFit::improve(std::vector<Scatterer>& scatterers, int steps, const Progress& progress) {
    std::vector<ScattererStepper> steppers(scatterers.size());
    for (int step = 0; step < steps && !scatterers.empty(); ++step) {
        progress.report(static_cast<double>(step) / steps);
        misfitOf(scatterers);
        const auto [pull, stiffness] = sumOverRays();
        for (std::size_t index = 0; index < scatterers.size(); ++index) {
            NormalEquations equations;
            for (int row = 0; row < math::DiskParameters; ++row) {
                equations.pull[row] =
                    pull[index / HL_LANES * pullsPerBatch + row * HL_LANES + index % HL_LANES];
                std::copy_n(&stiffness[(index * math::DiskParameters + row) * 4], 4,
                            equations.stiffness[row].begin());
            }
            steppers[index].step(scatterers[index], equations);
        }
    }
    for (Scatterer& scatterer : scatterers)
        scatterer.recorded = recordedShareOf(scatterer, grid_);
}

math::DiskArgs HologramFit::argsFor(int rays, int run) const {
    return {rays, batches_, run, grid_.grid().wave.width, grid_.grid().wave.height};
}

HologramFit::Sums HologramFit::sumOverRays() {
    constexpr int shortestRun = 16;
    const int rays = grid_.rayCount(), samples = static_cast<int>(grid_.sampleRays().size());
    const Size pulls{batches_ * pullsPerBatch,
                     std::min(sumPieces / batches_, rays / shortestRun) / runsPerSum + 1},
        stiffnesses{4 * pulls.width, 1};
    const int runs = pulls.height * runsPerSum;
    runs_.reserve(device_, std::max(pulls.area(), stiffnesses.area()) * runsPerSum);
    sums_.reserve(device_, pulls.area() + stiffnesses.area());

    run<math::pullDisks>(device_, {batches_, runs}, argsFor(rays, (rays + runs - 1) / runs), grid_.rays(),
                         disks_, spectrum_, runs_);
    run<math::addRows>(device_, pulls, math::RowSumArgs{pulls.width, runsPerSum, stiffnesses.width}, runs_,
                       sums_);
    run<math::stiffenDisks>(device_, {batches_ * HL_LANES, runsPerSum},
                            argsFor(samples, (samples + runsPerSum - 1) / runsPerSum), sampleRays_, disks_,
                            runs_);
    run<math::addRows>(device_, stiffnesses, math::RowSumArgs{stiffnesses.width, runsPerSum}, runs_, sums_);

    const std::vector<float> all = sums_.download(device_, pulls.area() + stiffnesses.area());
    Sums sums{std::vector<double>(pulls.width), {all.begin(), all.begin() + stiffnesses.width}};
    for (int row = 0; row < pulls.height; ++row)
        for (int column = 0; column < pulls.width; ++column)
            sums.pulls[column] += all[stiffnesses.width + row * pulls.width + column];
    return sums;
}

} // namespace hololoupe
