#include "core/engine/phase/least_squares_unwrap.h"

#include "core/engine/propagation.h"
#include "kernels/api/launch.h"

namespace hololoupe {
namespace {

constexpr int mostReweightings = 4, stepsPerWeighting = 8;
/// The turns have settled once they change in less than this share of the light. Noise alone keeps a few
/// pixels changing.
constexpr float settledShare = 2e-4f;

enum UnwrapSlot { EvenProduct, OddProduct, Curvature, Residues, Bends, Offset, Changes, UnwrapSlots };

} // namespace

void LeastSquaresUnwrap::findTurns(const Wave& wave, const Buffer<float>& phase, Buffer<float>& turns,
                                   const Progress& progress) {
    const Size size = wave.size;
    const auto plane = recast<math::Complex>(*wave.values);
    for (Buffer<float>* buffer : {&residual_, &smoothed_, &direction_, &trust_, &turns})
        buffer->reserve(device_, size.area());
    for (Buffer<math::Complex>* buffer : {&weights_, &spectrum_, &solution_})
        buffer->reserve(device_, size.area());
    tallies_.setToZero(device_, UnwrapSlots);
    estimate_.setToZero(device_, size.area());
    math::UnwrapArgs args{size.width, size.height};
    reduce<math::tallyResidues>(device_, size, {tallies_, Residues}, args, phase);

    for (int weighting = 0; weighting <= mostReweightings; ++weighting) {
        progress.report(weighting / (mostReweightings + 1.0));
        args.isFirst = weighting == 0;
        if (weighting == 1) {
            args.now = Bends;
            reduce<math::tallyBends>(device_, size, {tallies_, Bends}, args, plane, phase);
            run<math::ratePixels>(device_, size, args, plane, phase, tallies_, trust_);
        }
        // The weighting is mild at first, while the contradictions are still spread over good pixels too.
        args.strictness = std::min(0.25f * static_cast<float>(1 << 2 * weighting), 16.0f);
        run<math::weighSteps>(device_, size, args, trust_, phase, estimate_, weights_);
        descend(phase, size, args.isFirst ? 1 : stepsPerWeighting);
        args.now = Offset;
        reduce<math::tallyOffset>(device_, size, {tallies_, Offset}, args, plane, estimate_);
        reduce<math::countTurns>(device_, size, {tallies_, Changes}, args, plane, phase, estimate_, tallies_,
                                 turns);
        const std::vector<math::Tally> tallies = tallies_.download(device_, UnwrapSlots);
        if (tallies[Residues].first == 0 || math::firstMean(tallies[Changes]) < settledShare)
            return;
    }
}

void LeastSquaresUnwrap::descend(const Buffer<float>& phase, Size size, int steps) {
    math::UnwrapArgs args{size.width, size.height, 1, EvenProduct, OddProduct, Curvature};
    run<math::startResidual>(device_, size, args, phase, estimate_, weights_, residual_);
    for (int step = 0; step < steps; ++step) {
        solvePoisson(size);
        reduce<math::tallyProduct>(device_, size, {tallies_, args.now}, args, residual_, smoothed_);
        run<math::turnDirection>(device_, size, args, smoothed_, tallies_, direction_);
        Buffer<float>& response = smoothed_;
        reduce<math::tallyResponse>(device_, size, {tallies_, Curvature}, args, direction_, weights_,
                                    response);
        run<math::descend>(device_, size, args, direction_, response, tallies_, estimate_, residual_);
        std::swap(args.now, args.before);
        args.isFirst = 0;
    }
}

void LeastSquaresUnwrap::solvePoisson(Size size) {
    const Size stored = storedSize(device_, size);
    device_.transform(*residual_, false, size, *spectrum_);
    run<math::solvePoisson>(device_, stored, math::UnwrapArgs{stored.width, stored.height}, spectrum_,
                            solution_);
    device_.refocus(*solution_, identityTransfer(Grid::periodic(size)), Region::whole(size),
                    math::ProjectReal, *smoothed_);
}

} // namespace hololoupe
