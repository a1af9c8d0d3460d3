#include "core/engine/phase/background_fit.h"

#include "core/base/error.h"
#include "core/engine/least_squares.h"
#include "core/engine/phase/quality_unwrap.h"
#include "core/engine/phase/quantile.h"

#include <numbers>
#include <numeric>

namespace hololoupe {
namespace {

using Cells = std::vector<bool>;

/// The least share of the lit cells that the background is taken to cover.
constexpr double leastBackground = 0.3;
/// A cell belongs to the background within this many times the median misfit, which is 2.7 sigmas of noise.
constexpr double backgroundSpread = 4;
/// In radians: what single precision leaves of a perfect fit.
constexpr double leastMisfit = 1e-4;

double middleOfCell(int cell, int cells) {
    return (2.0 * cell + 1) / cells - 1;
}

double raised(double base, int power) {
    double result = 1;
    for (int factor = 0; factor < power; ++factor)
        result *= base;
    return result;
}

double quantileAmong(const std::vector<double>& values, const Cells& among, double share) {
    std::vector<double> chosen;
    for (std::size_t cell = 0; cell < values.size(); ++cell)
        if (among[cell])
            chosen.push_back(values[cell]);
    return quantileOf(std::move(chosen), share);
}

Cells atMost(const std::vector<double>& values, double limit, Cells among) {
    for (std::size_t cell = 0; cell < values.size(); ++cell)
        among[cell] = among[cell] && values[cell] <= limit;
    return among;
}

/// The unwrapped phase of each cell, and polynomials through chosen ones.
class CellPhases {
public:
    /// `rest` is what the rough surface leaves of the phase.
    CellPhases(std::vector<double> rest, const Surface& rough, Size size, int order)
        : size_(size), shape_(order), rest_(std::move(rest)) {
        for (int cell = 0; cell < std::ssize(rest_); ++cell) {
            const double u = middleOfCell(cell % size.width, size.width),
                         v = middleOfCell(cell / size.width, size.height);
            phases_.push_back(rest_[cell] + rough.at(u, v));
            for (const Surface::Term& term : shape_.terms)
                terms_.push_back(raised(u, term.powerU) * raised(v, term.powerV));
        }
    }

    std::optional<Surface> fit(const Cells& chosen) const {
        LeastSquares problem(static_cast<int>(shape_.terms.size()));
        for (std::size_t cell = 0; cell < phases_.size(); ++cell)
            if (chosen[cell])
                problem.add(termsOf(cell), phases_[cell]);
        const auto factors = problem.solve();
        if (!factors)
            return std::nullopt;
        Surface surface = shape_;
        for (std::size_t term = 0; term < factors->size(); ++term)
            surface.terms[term].factor = (*factors)[term];
        return surface;
    }

    std::vector<double> misfitsOf(const Surface& surface) const {
        std::vector<double> misfits(phases_.size());
        for (std::size_t cell = 0; cell < phases_.size(); ++cell)
            misfits[cell] = std::abs(std::inner_product(
                surface.terms.begin(), surface.terms.end(), termsOf(cell).begin(), -phases_[cell],
                std::plus(), [](const Surface::Term& term, double value) { return term.factor * value; }));
        return misfits;
    }

    const std::vector<double>& rest() const { return rest_; }

    /// For each cell, the largest step to a neighbour.
    std::vector<double> roughness() const {
        std::vector<double> steps(rest_.size());
        for (std::size_t cell = 0; cell < rest_.size(); ++cell)
            forEachAround(cell, 1, [&](std::size_t other) {
                steps[cell] = std::max(steps[cell], std::abs(rest_[other] - rest_[cell]));
            });
        return steps;
    }

    /// For each cell, how many others lie between it and the nearest edge.
    std::vector<double> depthsFromEdge() const {
        std::vector<double> depths;
        for (int y = 0; y < size_.height; ++y)
            for (int x = 0; x < size_.width; ++x)
                depths.push_back(std::min({x, y, size_.width - 1 - x, size_.height - 1 - y}));
        return depths;
    }

    template <class Visit>
    void forEachAround(std::size_t cell, int reach, Visit visit) const {
        const Region around =
            Region{static_cast<int>(cell) % size_.width, static_cast<int>(cell) / size_.width, 1, 1}
                .grown(reach)
                .intersected(Region::whole(size_));
        for (int y = around.y; y < around.y + around.height; ++y)
            for (int x = around.x; x < around.x + around.width; ++x)
                visit(y * size_.width + x);
    }

private:
    std::span<const double> termsOf(std::size_t cell) const {
        return std::span(terms_).subspan(cell * shape_.terms.size(), shape_.terms.size());
    }

    Size size_;
    Surface shape_;
    std::vector<double> rest_, phases_, terms_;
};

struct Candidate {
    Cells background;
    std::vector<double> misfits;
    double limit = 0;
};

/// Closes in on the cells that fit best (least trimmed squares), then takes in all that fit as well as those.
std::optional<Candidate> settleFrom(const CellPhases& phases, const Cells& start, const Cells& lit) {
    constexpr int trimmings = 5, growths = 6;
    Candidate candidate{start};
    for (int round = 0; round < trimmings + growths; ++round) {
        const std::optional<Surface> surface = phases.fit(candidate.background);
        if (!surface)
            return std::nullopt;
        candidate.misfits = phases.misfitsOf(*surface);
        candidate.limit =
            leastMisfit + (round < trimmings ? quantileAmong(candidate.misfits, lit, leastBackground)
                                             : backgroundSpread * quantileAmong(candidate.misfits,
                                                                                candidate.background, 0.5));
        candidate.background = atMost(candidate.misfits, candidate.limit, lit);
    }
    return candidate;
}

/// An object's faint rim is within the noise, and would still pull the fit.
Cells awayFromObjects(const CellPhases& phases, const Candidate& candidate) {
    Cells away = candidate.background;
    for (std::size_t cell = 0; cell < away.size(); ++cell)
        if (candidate.misfits[cell] > 3 * candidate.limit)
            phases.forEachAround(cell, 2, [&](std::size_t other) { away[other] = false; });
    return 2 * std::ranges::count(away, true) > std::ranges::count(candidate.background, true)
               ? away
               : candidate.background;
}

std::vector<double> unwrappedPhasesOf(std::span<const math::Complex> means, Size cells) {
    std::vector<float> wrapped(means.size());
    std::ranges::transform(means, wrapped.begin(),
                           [](math::Complex mean) { return math::angleOf(mean.re, mean.im); });
    const std::vector<float> turns = turnsByQuality(means, wrapped, cells);
    std::vector<double> phases(means.size());
    for (std::size_t cell = 0; cell < means.size(); ++cell)
        phases[cell] = wrapped[cell] + 2 * std::numbers::pi * turns[cell];
    return phases;
}

Cells litCellsOf(std::span<const math::Complex> means) {
    std::vector<double> darkness;
    Cells hasLight;
    for (const math::Complex mean : means) {
        darkness.push_back(-math::power(mean));
        hasLight.push_back(darkness.back() < 0);
    }
    return atMost(darkness, 0.1 * quantileAmong(darkness, hasLight, 0.25), hasLight);
}

/// The search starts from the rim, the smoothest cells, all cells, the lowest and the highest. A fit through
/// the first three straddles a step in the phase, and the last two lie on one side of it.
Cells findBackground(const CellPhases& phases, const Cells& lit) {
    const auto leastOf = [&](const std::vector<double>& values) {
        return atMost(values, quantileAmong(values, lit, leastBackground), lit);
    };
    const std::vector<double> depths = phases.depthsFromEdge();
    const Cells rim = atMost(depths, quantileOf(depths, leastBackground), lit);
    std::vector<double> negated = phases.rest();
    std::ranges::transform(negated, negated.begin(), std::negate());

    std::vector<Candidate> candidates;
    for (const Cells& start :
         {rim, leastOf(phases.roughness()), lit, leastOf(phases.rest()), leastOf(negated)})
        if (auto candidate = settleFrom(phases, start, lit))
            candidates.push_back(std::move(*candidate));
    if (candidates.empty())
        return Cells(lit.size(), true);
    // The candidate with the most cells within the strictest limit wins. The cells of the rim count twice,
    // because objects seldom lie there.
    const double limit = std::ranges::min(candidates, {}, &Candidate::limit).limit;
    return awayFromObjects(phases, std::ranges::max(candidates, {}, [&](const Candidate& candidate) {
                               return std::ranges::count(atMost(candidate.misfits, limit, lit), true) +
                                      std::ranges::count(atMost(candidate.misfits, limit, rim), true);
                           }));
}

std::optional<BackgroundFit> fitThrough(const CellPhases& phases, Cells background, const Cells& lit) {
    const std::optional<Surface> surface = phases.fit(background);
    if (!surface)
        return std::nullopt;
    const std::vector<double> misfits = phases.misfitsOf(*surface);
    const double median = quantileAmong(misfits, background, 0.5);
    return BackgroundFit{*surface, std::move(background), median,
                         quantileAmong(misfits, lit, leastBackground)};
}

/// The cells whose middle lies in a region; a region smaller than a cell takes the one that it is in.
Cells cellsIn(std::span<const Region> regions, Size cells, Size image) {
    Cells inside(cells.area());
    for (const Region& drawn : regions) {
        const Region region = drawn.intersected(Region::whole(image));
        if (region.empty())
            continue;
        inside[(region.y + region.height / 2) * cells.height / image.height * cells.width +
               (region.x + region.width / 2) * cells.width / image.width] = true;
        for (int y = 0; y < cells.height; ++y)
            for (int x = 0; x < cells.width; ++x)
                if (region.contains((2 * x + 1) * image.width / (2 * cells.width),
                                    (2 * y + 1) * image.height / (2 * cells.height)))
                    inside[y * cells.width + x] = true;
    }
    return inside;
}

} // namespace

Surface::Surface(int order) {
    for (int powerV = 0; powerV <= order; ++powerV)
        for (int powerU = 0; powerU + powerV <= order; ++powerU)
            terms.push_back({powerU, powerV});
}

double Surface::at(double u, double v) const {
    double sum = 0;
    for (const Term& term : terms)
        sum += term.factor * raised(u, term.powerU) * raised(v, term.powerV);
    return sum;
}

Frequency frequencyAtMiddle(const Surface& surface, Size image) {
    return {(surface.at(1, 0) - surface.at(-1, 0)) / (2 * std::numbers::pi * image.width),
            (surface.at(0, 1) - surface.at(0, -1)) / (2 * std::numbers::pi * image.height)};
}

Surface surfaceAlongSlopes(std::span<const math::Complex> steps, Size cells, Size image, int order) {
    Surface surface(order);
    surface.terms.erase(surface.terms.begin()); // Slopes say nothing of the level.
    const std::size_t count = surface.terms.size();
    std::vector<double> terms, slopes, strengths;
    for (int step = 0; step < std::ssize(steps); ++step) {
        const double u = middleOfCell(step / 2 % cells.width, cells.width),
                     v = middleOfCell(step / 2 / cells.width, cells.height);
        for (const auto& [powerU, powerV, factor] : surface.terms)
            terms.push_back(step % 2 == 0
                                ? 2.0 / image.width * powerU * raised(u, powerU - 1) * raised(v, powerV)
                                : 2.0 / image.height * powerV * raised(u, powerU) * raised(v, powerV - 1));
        slopes.push_back(math::angleOf(steps[step].re, steps[step].im));
        strengths.push_back(std::sqrt(math::power(steps[step])));
    }
    const double usualStrength = quantileOf(strengths, 0.75);
    std::vector<double> misfits(slopes.size());
    for (int round = 0; round < 5; ++round) {
        const double scale = 2 * quantileOf(misfits, 0.5) + 1e-9;
        LeastSquares problem(static_cast<int>(count));
        for (std::size_t step = 0; step < slopes.size(); ++step)
            problem.add(std::span(terms).subspan(step * count, count), slopes[step],
                        std::min(strengths[step], usualStrength) / (1 + raised(misfits[step] / scale, 2)));
        const auto factors = problem.solve();
        if (!factors)
            break;
        for (std::size_t term = 0; term < count; ++term)
            surface.terms[term].factor = (*factors)[term];
        for (std::size_t step = 0; step < slopes.size(); ++step)
            misfits[step] = std::abs(std::inner_product(factors->begin(), factors->end(),
                                                        terms.begin() + step * count, -slopes[step]));
    }
    return surface;
}

BackgroundFit fitBackground(std::span<const math::Complex> means, const Surface& rough, Size cells,
                            Size image, int order, std::span<const Region> regions) {
    const CellPhases phases(unwrappedPhasesOf(means, cells), rough, cells, order);
    const Cells lit = litCellsOf(means);
    std::optional<BackgroundFit> fit = fitThrough(
        phases, regions.empty() ? findBackground(phases, lit) : cellsIn(regions, cells, image), lit);
    if (!fit)
        throw Error("the {} too small to flatten with order {}",
                    regions.empty() ? "image is" : "background regions are", order);
    return std::move(*fit);
}

std::optional<BackgroundFit> fitBackground(const std::vector<double>& phases, const std::vector<bool>& usable,
                                           Size cells, int order) {
    const CellPhases cellPhases(phases, Surface(0), cells, order);
    Cells background = findBackground(cellPhases, usable);
    for (std::size_t cell = 0; cell < background.size(); ++cell)
        background[cell] = background[cell] && usable[cell];
    return fitThrough(cellPhases, std::move(background), usable);
}

std::size_t simplestOf(std::span<const BackgroundFit> fits, double betterFit) {
    std::size_t best = 0;
    for (std::size_t index = 1; index < fits.size(); ++index)
        if (fits[index].trimmedMisfit + leastMisfit < betterFit * (fits[best].trimmedMisfit + leastMisfit))
            best = index;
    return best;
}

} // namespace hololoupe
