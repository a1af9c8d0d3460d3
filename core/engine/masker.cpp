#include "core/engine/masker.h"

#include "kernels/api/launch.h"

namespace hololoupe {

void Masker::apply(const Clean& clean, const Optics& optics, Propagation& propagation, const Grid& grid,
                   Buffer<math::Complex>& wave) {
    const double surround = 4 + clean.extent() / 2;
    const Region patch = boundsOf(clean, surround).intersected(Region::whole(grid.wave));
    if (patch.empty())
        return;
    const Buffer<float>& distances = distances_.update(device_, clean, patch);
    math::MaskArgs args{.shape = {static_cast<float>(clean.radius), static_cast<float>(surround)},
                        .left = patch.x,
                        .top = patch.y,
                        .width = patch.width,
                        .gridWidth = grid.size.width,
                        .fills = clean.kind != CleanKind::Zero};
    propagation.toPlane({&wave, grid}, optics, {}, clean.z, patch, math::ProjectField,
                        *patch_.reserve(device_, patch.size().area()));
    level_.reserve(device_, 2);
    for (const int followsSurface : {1, 0}) {
        args.followsSurface = followsSurface;
        reduce<math::tallyMaskSurround>(device_, patch.size(), {level_, followsSurface}, args, distances,
                                        patch_);
    }
    if (const auto surface = args.fills ? surfaceAround(args, patch.size(), distances) : std::nullopt) {
        args.followsSurface = 1;
        args.surface = surfaceArgsFor(*surface, patch.size());
    }
    change_.setToZero(device_, grid.size.area());
    run<math::maskChange>(device_, patch.size(), args, distances, patch_, level_, change_);
    propagation.addFromPlane(change_, grid, optics, clean.z, wave);
}

/// The plain mean stays where the phase is level and no neighbour pulls that mean, and where no surface fits,
/// as among the rings of a twin image or in speckle.
std::optional<Surface> Masker::surfaceAround(const math::MaskArgs& args, Size patch,
                                             const Buffer<float>& distances) {
    constexpr int leastSide = 12;
    constexpr double largestMisfit = 0.2, leastPull = 0.02, betterFit = 0.5;
    if (std::min(patch.width, patch.height) < leastSide)
        return std::nullopt;
    run<math::keepSurround>(device_, patch, args, distances, patch_,
                            recast<math::Complex>(surround_.reserve(device_, 2 * patch.area())));
    const std::vector<BackgroundFit> fits = flattener_.fitUpTo({&surround_, patch, true}, 2);
    const std::size_t order = simplestOf(fits, betterFit);
    const BackgroundFit& fit = fits[order];
    const math::Tally plain = level_.download(device_, 1).front();
    const double pull =
        std::remainder(math::angleOf(plain.first, plain.second) - fit.surface.at(0, 0), 2 * HL_PI);
    if (!(fit.misfit < largestMisfit) || (order == 0 && std::abs(pull) < leastPull + 2 * fit.misfit))
        return std::nullopt;
    return fit.surface;
}

} // namespace hololoupe
