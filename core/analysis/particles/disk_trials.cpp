#include "core/analysis/particles/disk_trials.h"

#include <cmath>

#include "kernels/api/launch.h"

namespace hololoupe {

void DiskTrials::sharpen(std::vector<Scatterer>& blobs, const Buffer<math::Complex>& misfit) {
    const auto sizeOf = [](const Scatterer& blob) { return blob.shape.xx; };
    std::ranges::stable_sort(blobs, {}, sizeOf);
    for (auto first = blobs.begin(); first != blobs.end();) {
        const auto end = std::ranges::upper_bound(first, blobs.end(), sizeOf(*first), {}, sizeOf);
        sharpenAlike({first, end}, misfit);
        first = end;
    }
}

void DiskTrials::sharpenAlike(std::span<Scatterer> blobs, const Buffer<math::Complex>& misfit) {
    const std::vector<math::DiskBatch> batches = inBatches(blobs);
    disks_.upload(device_, batches.data(), batches.size());
    // Out to the sweep's next planes, in steps that cannot miss the focus of an edge.
    const double radius = blobs.front().shape.radius(), blur = grid_.blurAt(0);
    const double span = grid_.focalDepth(2 * (std::pow(sigmaPerRadius * radius, 2) + blur));
    const double step = grid_.focalDepth(3 * blur);
    const math::TrialArgs args{CoarseGrid::ringCount, static_cast<int>(batches.size()),
                               static_cast<float>(radius), static_cast<int>(std::ceil(span / step)),
                               static_cast<float>(step)};
    const Size rings{args.batches, args.rings}, trials{args.batches, HL_TRIAL_RADII * (2 * args.steps + 1)};
    const Size pieces{rings.width, rings.height * HL_RING_PIECES},
        floats{2 * HL_LANES * rings.width, rings.height};
    run<math::gatherRings>(device_, pieces, args, grid_.rings(), grid_.rays(), disks_, misfit,
                           pieces_.reserve(device_, pieces.area()));
    run<math::addRows>(device_, floats, math::RowSumArgs{floats.width, HL_RING_PIECES},
                       recast<float>(pieces_), recast<float>(profiles_.reserve(device_, rings.area())));
    run<math::rateTrials>(device_, trials, args, grid_.rings(), disks_, profiles_,
                          rated_.reserve(device_, trials.area()));
    const std::vector<math::TrialBatch> rated = rated_.download(device_, trials.area());

    for (std::size_t index = 0; index < blobs.size(); ++index) {
        Scatterer& blob = blobs[index];
        const double firstDepth = blob.z;
        const std::size_t lane = index % HL_LANES;
        blob.score = 0;
        for (int trial = 0; trial < trials.height; ++trial) {
            const math::TrialBatch& result = rated[trial * batches.size() + index / HL_LANES];
            const math::DiskTrial tried = math::diskTrial(args, trial);
            if (result.score[lane] > blob.score && firstDepth + tried.defocus >= 0) {
                blob.z = firstDepth + tried.defocus;
                blob.amplitude = {result.amplitude.re[lane], result.amplitude.im[lane]};
                blob.shape = Ellipse::circle(tried.radius);
                blob.score = result.score[lane];
            }
        }
        blob.amplitude /= recordedShareOf(blob, grid_);
    }
}

} // namespace hololoupe
