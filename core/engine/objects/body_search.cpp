#include "core/engine/objects/body_search.h"

#include "core/engine/objects/neighbours.h"

#include <iterator>

namespace hololoupe {
namespace {

constexpr int mostPasses = 6;
constexpr int roundsPerPass = 10, closingRounds = 10;
/// A seed that is weaker than this share of a pass's first waits for a later pass, when there is less
/// clutter.
constexpr float passShare = 0.3f;
/// What is weaker than this share of the strongest object is taken for a flaw of the fit.
constexpr float faintestShare = 0.04f;
/// Bounds the time of a frame that is all objects.
constexpr std::size_t mostBodies = 4000;

} // namespace

std::vector<Body> BodySearch::bodiesAt(const Seed& seed) {
    Tracer::Discovery found = tracer_.discover(seed, range_);
    const auto isTried = [&](const Outline& shadow) { return encloses(shadow, seed.place); };
    if (found.isSure || !scene_.hasTwin() || std::ranges::any_of(triedShadows_, isTried))
        return std::move(found.bodies);
    if (const std::optional<Outline> shadow = shadowFit_.shadowAt(seed.place)) {
        triedShadows_.push_back(*shadow);
        if (std::optional<Body> body = shadowFit_.bodyBehind(*shadow, range_))
            return {std::move(*body)};
    }
    return std::move(found.bodies);
}

std::size_t BodySearch::addNewcomers(const std::vector<Seed>& seeds, const Progress& progress) {
    const Levels& levels = scene_.levels();
    const std::size_t known = bodies_.size();
    std::vector<Region> reaches;
    float first = 0;
    for (const Seed& seed : seeds) {
        if (seed.step < std::max(passShare * first, faintestShare * strongest_) ||
            bodies_.size() >= mostBodies)
            break;
        progress.report(0);
        const int level = levels.forFitting(seed.z);
        const double pixel = pixelsOf(level);
        const auto isSame = [&](const Seed& other) {
            return Line{seed.place, other.place}.length() < 3 * pixel &&
                   std::abs(seed.z - other.z) < 3 * levels.focalStep(level, seed.z);
        };
        while (reaches.size() < bodies_.size())
            reaches.push_back(boundsOf(bodies_[reaches.size()].outline));
        bool isTaken = std::ranges::count_if(tried_, isSame) >= 2;
        for (std::size_t index = 0; index < bodies_.size() && !isTaken; ++index) {
            // A body that is not yet fitted still casts its fringes around itself.
            const Body& body = bodies_[index];
            const double margin =
                index < known ? 2 * pixel : 6 * pixel + (body.isThick ? 3 * levels.firstRing(body.z) : 0);
            isTaken = reaches[index]
                          .grown(static_cast<int>(margin))
                          .contains(static_cast<int>(seed.place.x), static_cast<int>(seed.place.y)) &&
                      hides(bodies_[index], seed.place, seed.z, levels, margin);
        }
        if (isTaken)
            continue;
        tried_.push_back(seed);
        std::vector<Body> found = bodiesAt(seed);
        if (!found.empty()) {
            first = std::max(first, seed.step);
            strongest_ = std::max(strongest_, seed.step);
        }
        std::ranges::move(found, std::back_inserter(bodies_));
    }
    bodies_ = reconciled(std::move(bodies_), levels);
    return bodies_.size() - std::min(known, bodies_.size());
}

void BodySearch::addSpeckAt(Point aim, const Progress& progress) {
    const auto isHit = [&](const Body& body) {
        return distanceToArea(body.outline, aim) < 2 * pixelsOf(body.level);
    };
    if (std::ranges::any_of(bodies_, isHit))
        return;
    for (const Seed& seed : sweep_.strongestAround(aim, range_, progress)) {
        if (std::vector<Body> found = tracer_.discoverFaint(seed, range_);
            std::ranges::any_of(found, isHit)) {
            std::ranges::move(found, std::back_inserter(bodies_));
            return;
        }
    }
}

void BodySearch::retrace(const Progress& progress) {
    std::vector<Body> traced;
    for (const Body& body : bodies_) {
        progress.report(0);
        std::ranges::move(tracer_.retrace(body, range_), std::back_inserter(traced));
    }
    bodies_ = reconciled(std::move(traced), scene_.levels());
}

void BodySearch::fit(int rounds, const Progress& progress) {
    constexpr double finestLighting = 48;
    scene_.fit(bodies_, rounds, progress);
    double widestRing = 0;
    for (const Body& body : bodies_)
        widestRing = std::max(widestRing, scene_.levels().firstRing(body.z));
    scene_.relight(std::max(finestLighting, widestRing));
}

BodySearch::Found BodySearch::run(SweptArea area, DepthRange range, const Progress& progress,
                                  std::optional<Point> aim) {
    range_ = range;
    bodies_.clear();
    tried_.clear();
    triedShadows_.clear();
    strongest_ = 0;
    const Progress cancellable = progress.silent();
    scene_.fit(bodies_, 0, cancellable);
    for (int pass = 0; pass < mostPasses; ++pass) {
        progress.report(0.8 * pass / mostPasses);
        const std::size_t added = addNewcomers(sweep_.seedsIn(area, range, cancellable), cancellable);
        // The outline of a large body takes a second pass to settle.
        if (added == 0 &&
            std::ranges::all_of(bodies_, [&](const Body& body) { return pass >= 2 || isSpeck(body); }))
            break;
        fit(roundsPerPass, cancellable);
        retrace(cancellable);
        fit(roundsPerPass / 2, cancellable);
    }
    if (aim)
        addSpeckAt(*aim, cancellable);
    fit(closingRounds, progress.part(0.8, 0.9));
    Found found{.unexplained = scene_.unexplained(), .isCutShort = bodies_.size() >= mostBodies};
    for (const Body& body : bodies_) {
        progress.report(0.9);
        std::ranges::move(tracer_.finish(body, range), std::back_inserter(found.bodies));
    }
    found.bodies = reconciled(std::move(found.bodies), scene_.levels());
    return found;
}

} // namespace hololoupe
