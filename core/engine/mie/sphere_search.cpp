#include "core/engine/mie/sphere_search.h"

#include "core/base/parallel.h"

#include <numeric>

namespace hololoupe {

namespace {

using enum math::SphereUnknown;

constexpr double leastSquaredDeviations = 400;

/// Searches differ greatly in length, so each core takes the next one.
void searchEach(std::size_t count, const Progress& progress, const std::function<void(std::size_t)>& search) {
    for (std::size_t done = 0; done < count; done += 16 * coreCount()) {
        progress.report(0);
        std::atomic next = done;
        const std::size_t end = std::min(count, done + 16 * coreCount());
        shareAmongCores(
            end - done,
            [&](std::size_t, std::size_t) {
                for (std::size_t index = next++; index < end; index = next++)
                    search(index);
            },
            1);
    }
}

} // namespace

std::vector<SphereFit> SphereSearch::run(Region region, const Progress& progress) {
    constexpr int mostRounds = 8, mostMends = 3;
    fit_.drawAll();
    for (int round = 0; round < mostRounds && addSpheresIn(region, progress); ++round) {
        settle(progress);
        for (int mend = 0; mend < mostMends && mendDoubtful(progress); ++mend)
            settle(progress);
    }
    std::vector<SphereFit> fits = fit_.results();
    if (dropEchoes(fits)) {
        settle(progress);
        if (mendDoubtful(progress))
            settle(progress);
        fits = fit_.results();
    }
    if (space_.absorption == 0)
        markAbsorbers(fits, progress);
    return fits;
}

std::vector<SphereFit> SphereSearch::runAgain(Region region, const Progress& progress) {
    doubted_.clear();
    settle(progress);
    if (mendDoubtful(progress))
        settle(progress);
    return run(region, progress);
}

void SphereSearch::settle(const Progress& progress) {
    fit_.improve(progress);
    // Two that have run into each other are one object.
    const std::size_t count = fit_.spheres().size();
    for (std::size_t index = count; index-- > 0;) {
        const auto overlaps = [&, own = fit_.spheres()[index]](const Unknowns& other) {
            return (own - other).head<3>().norm() < 0.7 * (own[UnknownRadius] + other[UnknownRadius]) ||
                   (own - other).head<2>().norm() < 1;
        };
        if (std::ranges::any_of(std::span(fit_.spheres()).first(index), overlaps))
            fit_.remove(index);
    }
    if (fit_.spheres().size() < count)
        fit_.improve(progress);
    fit_.drawAll();
}

/// What a poor fit leaves has rings of its own, which must not be taken for more spheres.
bool SphereSearch::isNew(Point centre) const {
    const auto distanceTo = [&](double x, double y) {
        return std::hypot(centre.x * space_.pitchX - x, centre.y * space_.pitchY - y);
    };
    return std::ranges::none_of(tried_,
                                [&](Point other) {
                                    return distanceTo(other.x * space_.pitchX, other.y * space_.pitchY) <
                                           3 * space_.pitchX;
                                }) &&
           std::ranges::none_of(fit_.spheres(), [&](const Unknowns& other) {
               return distanceTo(other[UnknownX], other[UnknownY]) <
                      std::max(0.5 * std::sqrt(other[UnknownZ]), other[UnknownRadius]);
           });
}

std::vector<RadialProfile> SphereSearch::profilesAround(std::span<const Point> centres) {
    const double farthest = space_.most[UnknownZ],
                 reach = space_.windowOf(
                     {0, 0, farthest, std::min(space_.most[UnknownRadius], farthest / 4), 0, 0, 0});
    return centres.empty() ? std::vector<RadialProfile>()
                           : rings_.profilesAround(space_, centres, reach / space_.pitchX, usable_,
                                                   hologram_.size, model_.intensity());
}

std::vector<SphereSearch::Candidate> SphereSearch::candidatesAt(std::span<const Point> centres) {
    std::vector<Candidate> candidates;
    for (RadialProfile& profile : profilesAround(centres)) {
        const double power =
            profile.squaresWithin(profile.values.size()) - profile.noiseWithin(profile.values.size());
        candidates.push_back({centres[candidates.size()], std::move(profile), power});
    }
    return candidates;
}

/// Noise and the fringes of a neighbour pull a centre aside. The true one has the strongest profile.
void SphereSearch::recentre(std::vector<Candidate>& candidates) {
    constexpr int mostSteps = 8;
    const double longestStep = std::max(1.0, 0.6 / space_.pitchX);
    std::vector<std::size_t> moving(candidates.size());
    std::iota(moving.begin(), moving.end(), 0);
    for (int step = 0; step < mostSteps && !moving.empty(); ++step) {
        const auto lengthOf = [&](std::size_t index) {
            return Line{candidates[index].profile.offCentre, {}}.length();
        };
        std::erase_if(moving, [&](std::size_t index) { return lengthOf(index) < 0.1 * longestStep; });
        std::vector<Point> centres;
        for (const std::size_t index : moving) {
            const Candidate& own = candidates[index];
            const double share = std::min(1.0, longestStep / lengthOf(index));
            centres.push_back({own.centre.x + share * own.profile.offCentre.x,
                               own.centre.y + share * own.profile.offCentre.y});
        }
        std::vector<Candidate> moved = candidatesAt(centres);
        std::vector<std::size_t> improved;
        for (std::size_t place = 0; place < moved.size(); ++place)
            if (moved[place].power > candidates[moving[place]].power)
                candidates[improved.emplace_back(moving[place])] = std::move(moved[place]);
        moving = improved;
    }
}

bool SphereSearch::addSpheresIn(Region region, const Progress& progress) {
    constexpr std::size_t mostSpheres = 2000;
    std::vector<Point> centres = rings_.centresIn(space_, hologram_, model_.intensity(), region);
    std::erase_if(centres, [this](Point centre) { return !isNew(centre); });
    const std::size_t before = fit_.spheres().size();
    centres.resize(std::min(centres.size(), mostSpheres - before));
    std::vector<Candidate> all = candidatesAt(centres), chosen;
    std::erase_if(
        all, [](const Candidate& each) { return each.power < leastSquaredDeviations * each.profile.noise; });
    recentre(all);
    std::ranges::stable_sort(all, std::greater(), &Candidate::power);
    // Faint rings among strong ones may be where those cross, so they wait until the strong ones are taken
    // out.
    for (Candidate& own : all) {
        const auto overshadows = [&](const Candidate& other) {
            const double distance = Line{own.centre, other.centre}.length();
            return distance < 3 ||
                   (own.power < 0.5 * other.power && distance < 0.5 * std::ssize(other.profile.values));
        };
        if (isNew(own.centre) && std::ranges::none_of(chosen, overshadows))
            chosen.push_back(std::move(own));
    }

    std::vector<ProfileFit> starts(chosen.size());
    searchEach(chosen.size(), progress,
               [&](std::size_t index) { starts[index] = catalogue_.find(space_, chosen[index].profile); });
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        auto& [sphere, explained, left] = starts[index];
        const auto& [centre, profile, power] = chosen[index];
        if (explained > std::max({leastSquaredDeviations * profile.noise, 0.4 * left, 0.15 * power}) &&
            isNew(centre)) {
            sphere.head<2>() << centre.x * space_.pitchX, centre.y * space_.pitchY;
            fit_.add(sphere);
            tried_.push_back(centre);
        }
    }
    return fit_.spheres().size() > before;
}

std::vector<Point> SphereSearch::centresOfSpheres() const {
    std::vector<Point> centres(fit_.spheres().size());
    std::ranges::transform(fit_.spheres(), centres.begin(),
                           [&](const Unknowns& each) { return space_.sphereOf(each).centre; });
    return centres;
}

/// A fit that leaves rings of its own may have settled on a likeness of the true sphere.
bool SphereSearch::mendDoubtful(const Progress& progress) {
    const std::vector<Unknowns> spheres = fit_.spheres();
    const std::vector<Point> centres = centresOfSpheres();
    const std::vector<RadialProfile> profiles = profilesAround(centres);
    std::vector<ProfileFit> before(spheres.size()), after(spheres.size());
    searchEach(spheres.size(), progress, [&](std::size_t index) {
        const RadialProfile profile = withSphere(space_, profiles[index], spheres[index]);
        const ProfileFit own = fitProfile(space_, profile, spheres[index], 1);
        const auto isAsBefore = [&](const auto& earlier) {
            return Line{earlier.first, centres[index]}.length() < 2 && own.left > earlier.second / 2;
        };
        if (leavesOnlyNoise(space_, profile, own) || std::ranges::any_of(doubted_, isAsBefore))
            return;
        before[index] = own;
        after[index] = catalogue_.find(space_, profile, own.sphere);
    });
    bool hasChanged = false;
    for (std::size_t index = 0; index < spheres.size(); ++index) {
        if (after[index].beats(before[index]) && after[index].left < 0.8 * before[index].left) {
            Unknowns sphere = spheres[index];
            sphere.segment<4>(UnknownZ) = after[index].sphere.segment<4>(UnknownZ);
            fit_.replace(index, sphere);
            hasChanged = true;
        } else if (before[index].left > 0) {
            doubted_.emplace_back(centres[index], before[index].left);
        }
    }
    return hasChanged;
}

/// A clear sphere of another size and index can mimic one that absorbs, and leave too little to be noticed.
void SphereSearch::markAbsorbers(std::span<SphereFit> fits, const Progress& progress) {
    const std::vector<RadialProfile> profiles = profilesAround(centresOfSpheres());
    searchEach(fits.size(), progress, [&](std::size_t index) {
        const Unknowns& sphere = fit_.spheres()[index];
        if (fits[index].isSphere)
            fits[index].isSphere =
                !seemsToAbsorb(space_, withSphere(space_, profiles[index], sphere), sphere);
    });
}

/// What a poor fit leaves can look like a faint sphere beside it. That explains less than remains around it.
bool SphereSearch::dropEchoes(std::span<const SphereFit> fits) {
    for (std::size_t index = fits.size(); index-- > 0;) {
        const SphereFit& own = fits[index];
        const auto isSource = [&](const SphereFit& other) {
            return other.misfit < own.misfit &&
                   Line{own.sphere.centre, other.sphere.centre}.length() < own.window + other.window;
        };
        if (own.misfit > 2 || (own.misfit > 1 && std::ranges::any_of(fits, isSource)))
            fit_.remove(index);
    }
    return fit_.spheres().size() < fits.size();
}

} // namespace hololoupe
