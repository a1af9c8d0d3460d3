#include "core/engine/objects/scene.h"

#include "core/base/blobs.h"
#include "core/engine/objects/lighting.h"
#include "core/engine/objects/neighbours.h"
#include "kernels/api/launch.h"

#include <bit>
#include <utility>

namespace hololoupe {
namespace {

/// A speck may be a lens, which gathers light. This bound only keeps a fit from running away.
constexpr float brightestSpeck = 8;
/// In the frame's pixels.
constexpr double firstLightingSigma = 64;

/// How far a body's twin lies on the body itself, from 0 for a far speck to 1.
double overlapWithTwin(const Body& body, const Levels& levels) {
    return std::min(std::sqrt(areaOf(body.outline)) / std::max(levels.firstRing(body.z), 1.0), 1.0);
}

} // namespace

void Scene::start(const Wave& recorded, const Optics& optics) {
    const Levels& levels = levels_.emplace(recorded.size, optics);
    hasTwin_ = !recorded.isComplex;
    cell_ = std::max({16, 4 << levels.base(), static_cast<int>(std::bit_floor(recorded.size.width / 128u))});
    const int floats = hasTwin_ ? 1 : 2;
    pyramid_.resize(levels.coarsest() + 1);
    pyramid_[0].recorded.copyFrom(device_, *recorded.values, recorded.floatCount());
    for (int level = 1; level <= levels.base(); ++level)
        resampler_.halve(*pyramid_[level - 1].recorded,
                         Resampler::Fine::whole(levels.sizeOf(level - 1), floats),
                         *pyramid_[level].recorded.reserve(device_, floats * levels.sizeOf(level).area()));
    pyramid_[levels.base()].wave.setToZero(device_, levels.sizeOf(levels.base()).area());
    relight(firstLightingSigma);
}

math::SceneArgs Scene::argsFor(int level) const {
    const Size size = levels_->sizeOf(level), frame = levels_->sizeOf(0);
    constexpr int featherOnBase = 4;
    return {size.width,
            size.height,
            hasTwin_,
            cell_ >> level,
            (frame.width + cell_ - 1) / cell_,
            (frame.height + cell_ - 1) / cell_,
            static_cast<float>(featherOnBase << (levels_->base() - level))};
}

void Scene::relight(double sigma) {
    const Level& base = pyramid_[levels_->base()];
    const math::SceneArgs args = argsFor(levels_->base());
    Raster<float> powers({0, 0, args.columns, args.rows});
    run<math::compareCells>(device_, powers.region.size(), args, base.recorded, base.wave,
                            cells_.reserve(device_, powers.values.size()));
    powers.values = cells_.download(device_, powers.values.size());
    const Raster<float> gains =
        mapped([](float power) { return 1 / std::sqrt(power); }, lightingBehind(powers, sigma / cell_));
    cells_.upload(device_, gains.values.data(), gains.values.size());
    for (Level& level : pyramid_)
        level.isEvened = false;
    forgetMisfits();
}

void Scene::forgetMisfits() {
    for (Level& level : pyramid_)
        level.hasMisfit = false;
}

Block Scene::misfitOn(int level) {
    Level& own = pyramid_[level];
    if (!own.hasMisfit) {
        own.misfit.reserve(device_, levels_->sizeOf(level).area());
        if (level > levels_->base())
            resampler_.halve(*misfitOn(level - 1).values,
                             Resampler::Fine::whole(levels_->sizeOf(level - 1), 2), *own.misfit);
        else
            takeMisfit(level);
        own.hasMisfit = true;
    }
    return {own.misfit, frameOn(level)};
}

void Scene::takeMisfit(int level) {
    Level& own = pyramid_[level];
    const Size size = levels_->sizeOf(level);
    if (!std::exchange(own.isEvened, true))
        run<math::evenLighting>(device_, size, argsFor(level), own.recorded, cells_,
                                own.evened.reserve(device_, (hasTwin_ ? 1 : 2) * size.area()));
    if (level < levels_->base()) {
        misfitOn(level + 1);
        resampler_.enlarge(*pyramid_[level + 1].wave, Resampler::Fine::whole(size, 2),
                           *own.wave.reserve(device_, size.area()), Resampler::Target::Replace);
    }
    run<math::takeMisfit>(device_, size, argsFor(level), own.evened, own.wave, own.misfit);
}

float Scene::gainAt(double z) const {
    const double apart = z / (2 * levels_->focalStep(levels_->base(), 0));
    return hasTwin_ ? static_cast<float>(2 - 1 / (1 + apart * apart)) : 1;
}

double Scene::unexplained() {
    const Block misfit = misfitOn(std::min(levels_->base() + 1, levels_->coarsest()));
    const Raster<float> moduli = blurred(moduliOf(downloadPatch(device_, misfit.values, misfit.region)), 4);
    return quantileIn(
        moduli, inverted(Mask(moduli.region.grown(-std::min(moduli.region.width, moduli.region.height) / 6))),
        0.99);
}

/// Those that take the most rounds come first, so that the bodies of each round are a prefix of the pools.
std::vector<Scene::Member> Scene::fillPool(std::span<Body> bodies, int rounds) {
    constexpr int fewestRounds = 3;
    const std::vector<Raster<float>> territories = penaltiesOf(bodies, *levels_);
    std::vector<Member> members;
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        Body& body = bodies[index];
        const Region box = territories[index].region;
        const double overlap = hasTwin_ ? overlapWithTwin(body, *levels_) : 0;
        members.push_back({&body,
                           {*levels_, body.level, box, body.z},
                           std::min(std::max(static_cast<int>(rounds * overlap), fewestRounds), rounds),
                           {.width = box.width,
                            .height = box.height,
                            .step = hasTwin_ ? static_cast<float>(1.4 - 0.35 * overlap) : 0.9f,
                            .momentum = static_cast<float>(0.75 * overlap),
                            .contrast = body.contrast,
                            .brightest = overlap > 0.5 ? 1.05f : brightestSpeck}});
    }
    std::ranges::stable_sort(members, std::greater(), &Member::rounds);

    std::vector<float> penalties;
    WavePatch values;
    for (Member& member : members) {
        member.args.offset = static_cast<int>(penalties.size());
        std::ranges::copy(territories[member.body - bodies.data()].values, std::back_inserter(penalties));
        std::ranges::copy(member.body->wave.over(member.window.box()).values,
                          std::back_inserter(values.values));
    }
    for (std::size_t index = 0; index < penalties.size(); ++index)
        values.values[index] *= penalties[index] < outsidePenalty ? 1.0f : 0.0f;
    penalties_.upload(device_, penalties.data(), penalties.size());
    uploadPatch(device_, values, objects_);
    guesses_.copyFrom(device_, objects_, penalties.size());
    changes_.reserve(device_, penalties.size());
    return members;
}

void Scene::radiate(std::span<const Member> members, const Buffer<math::Complex>& pool) {
    int coarsest = levels_->base();
    for (const Member& member : members)
        coarsest = std::max(coarsest, member.body->level);
    for (int level = levels_->base() + 1; level <= coarsest; ++level)
        pyramid_[level].wave.setToZero(device_, levels_->sizeOf(level).area());
    for (const Member& member : members) {
        const RingWindow& window = member.window;
        const int level = member.body->level;
        const Block rings = propagator_.send({pool, window.box(), member.args.offset}, window.whole(),
                                             window.toSensor(member.body->z), window.rings());
        addShared(device_, rings, pyramid_[level].wave, frameOn(level));
    }
    for (int level = coarsest; level > levels_->base(); --level)
        resampler_.enlarge(*pyramid_[level].wave, Resampler::Fine::whole(levels_->sizeOf(level - 1), 2),
                           *pyramid_[level - 1].wave, Resampler::Target::Add);
    forgetMisfits();
}

void Scene::improve(std::span<const Member> members, int round) {
    for (const Member& member : members) {
        const RingWindow& window = member.window;
        math::BodyArgs args = member.args;
        // The first step has no direction to keep, and the last must land on the object itself.
        args.momentum = round == 0 || round == member.rounds - 1 ? 0 : args.momentum;
        const Block misfit = propagator_.send(misfitOn(member.body->level), window.whole(),
                                              window.toPlane(member.body->z), window.box());
        run<math::improveBody>(device_, window.box().size(), args, penalties_, guesses_, misfit.values,
                               objects_, changes_);
    }
    const Region pool{0, 0, members.back().end(), 1};
    addShared(device_, {changes_, pool}, guesses_, pool);
    radiate(members, changes_);
}

void Scene::fit(std::span<Body> bodies, int rounds, const Progress& progress) {
    pyramid_[levels_->base()].wave.setToZero(device_, levels_->sizeOf(levels_->base()).area());
    if (bodies.empty())
        return forgetMisfits();
    const std::vector<Member> members = fillPool(bodies, rounds);
    radiate(members, objects_);
    for (int round = 0; round < members.front().rounds; ++round) {
        progress.report(1.0 * round / rounds);
        const auto active =
            std::ranges::count_if(members, [&](const Member& member) { return member.rounds > round; });
        improve(std::span(members).first(active), round);
    }
    const WavePatch values = downloadPatch(device_, objects_, {0, 0, members.back().end(), 1});
    for (const Member& member : members) {
        WavePatch& wave = member.body->wave = WavePatch(member.window.box());
        std::copy_n(&values.values[member.args.offset], wave.values.size(), wave.values.begin());
    }
}

} // namespace hololoupe
