#include "core/engine/mie/profile_search.h"

#include "core/base/parallel.h"
#include "core/engine/mie/multipoles.h"

#include <map>
#include <mutex>
#include <numbers>
#include <span>

namespace hololoupe {

/// Lengths are in wavelengths, and phases in radians.
struct SizeClassPlan {
    double smallest, largest;
    double radiusStep, delayStep;
    double rings; ///< How many of the rings are matched.
    int bins;
    int starts;           ///< How many matches are refined.
    double leastContrast; ///< A profile with less cannot be of such a sphere.
    bool isDense = false; ///< Its indices are those above the usual ones, whose resonances need finer steps.
};

namespace {

using enum math::SphereUnknown;

constexpr std::array<SizeClassPlan, 4> sizeClassPlans = {{{0, 4.2, 0.35, 0.7, 6, 48, 4, 0},
                                                          {0, 2.4, 0.05, 0.35, 6, 48, 18, 0.05, true},
                                                          {4.2, 10.5, 0.35, 0.8, 9, 72, 6, 0.12},
                                                          {10.5, 1e3, 0.5, 1.1, 13, 112, 14, 0.3}}};
constexpr double usualAlpha = 0.9;

/// The phase by which the ray through the middle lags, for each unit of the indices' ratio.
double delayPerIndex(double radius) {
    return 4 * std::numbers::pi * radius;
}

/// Evenly over what colloids usually are, with bubbles beside them. Bounds that
/// were given take the place of that.
std::vector<double> ratiosToTry(const SphereSpace& space, double step, bool areDense) {
    const double least = space.least[UnknownIndex], most = space.most[UnknownIndex];
    const bool isWide = (most - least) * space.medium > 1;
    const double from = isWide ? std::clamp(std::max(1.0, (areDense ? 1.7 : 1.28) / space.medium) + step / 3,
                                            least, most)
                               : least,
                 to = isWide ? std::clamp((areDense ? 2.7 : 1.76) / space.medium, from, most) : most;
    std::vector<double> ratios;
    const int count = static_cast<int>(std::ceil((to - from) / step));
    for (int index = 0; index <= count; ++index)
        ratios.push_back(std::lerp(from, to, index / std::max<double>(count, 1)));
    if (isWide && !areDense && space.medium > 1)
        ratios.push_back(std::clamp(1 / space.medium, least, most));
    return ratios;
}

/// Other spheres whose fringes are nearly the same, and which no small step leads to.
std::vector<Unknowns> likenessesOf(const Unknowns& sphere, bool withResonances) {
    const double radius = sphere[UnknownRadius], excess = sphere[UnknownIndex] - 1;
    std::vector<Unknowns> others;
    // Their delay is a whole turn more or less.
    if (radius > 2)
        for (const double turn : {2 * std::numbers::pi, -2 * std::numbers::pi})
            others.emplace_back(sphere)[UnknownIndex] += turn / delayPerIndex(radius);
    // Their delay is the same, and they lie at the next resonances of the light that circles the sphere.
    if (withResonances && excess > 0.02) {
        const double root = std::sqrt(excess * (excess + 2)),
                     period = std::atan(root) / root / (2 * std::numbers::pi);
        for (const double periods : {1.0, -1.0, 0.5, -0.5, 2.0, -2.0}) {
            Unknowns& other = others.emplace_back(sphere);
            other[UnknownRadius] += periods * period;
            other[UnknownIndex] = 1 + excess * radius / other[UnknownRadius];
            other[UnknownZ] += 2.5 * periods * period;
        }
    }
    return others;
}

/// Goes from likeness to likeness for as long as that explains more.
ProfileFit bestAmongLikenesses(const SphereSpace& space, const RadialProfile& profile, ProfileFit best,
                               bool withResonances) {
    constexpr int mostHops = 8, steps = 6;
    for (int hop = 0; hop < mostHops; ++hop) {
        const double before = best.left;
        for (const Unknowns& other : likenessesOf(best.sphere, withResonances))
            if (other == space.bounded(other))
                if (const ProfileFit fit = fitProfile(space, profile, other, steps); fit.beats(best))
                    best = fit;
        if (best.left > 0.97 * before)
            break;
    }
    return best;
}

/// The sums of a profile's weights and weighted values, from its centre to any radius in pixels.
class RunningProfile {
public:
    explicit RunningProfile(const RadialProfile& profile) {
        for (std::size_t circle = 0; circle < profile.values.size(); ++circle)
            sums_.emplace_back(sums_.back() +
                               profile.weights[circle] * Eigen::Array2d(1, profile.values[circle]));
    }

    Eigen::Array2d upTo(double radius) const {
        const auto circle = static_cast<std::size_t>(radius);
        return circle + 1 >= sums_.size()
                   ? sums_.back()
                   : sums_[circle] + (radius - std::floor(radius)) * (sums_[circle + 1] - sums_[circle]);
    }

private:
    std::vector<Eigen::Array2d> sums_ = {Eigen::Array2d::Zero()};
};

} // namespace

class ProfileSearch::SizeClass {
public:
    SizeClass(const SphereSpace& space, const SizeClassPlan& sizes) : plan(sizes), space_(space) {}

    /// The best matches that lie apart from each other.
    std::vector<Unknowns> startsFor(const SphereSpace& space, const RadialProfile& profile, int effort) {
        const std::vector<Depth*> depths = depthsWithin(space.least[UnknownZ], space.most[UnknownZ]);
        const RunningProfile running(profile);
        std::vector<std::pair<float, Unknowns>> matches;
        for (const Depth* depth : depths)
            addMatches(*depth, running, matches);
        std::ranges::sort(matches, std::greater(), [](const auto& match) { return match.first; });
        std::vector<Unknowns> starts;
        for (auto match = matches.begin();
             match != matches.end() && std::ssize(starts) < effort * plan.starts; ++match)
            if (std::ranges::none_of(
                    starts, [&](const Unknowns& start) { return areNeighbours(start, match->second); }))
                starts.push_back(match->second);
        return starts;
    }

    const SizeClassPlan plan;

private:
    /// All spheres of one radius.
    struct Radius {
        double radius;
        std::vector<double> ratios;
        Eigen::MatrixXcf multipoles; ///< A column for each ratio. Forwards, both kinds act alike, so these
                                     ///< are their means.
    };
    struct Depth {
        double z = 0, reach = 0;
        std::vector<Eigen::MatrixXf>
            profiles; ///< For each radius that fits in front of the sensor, a column for each ratio.
    };

    /// The outermost ring turns by a fifth from one depth to the next.
    double depthStep() const { return 0.2 / plan.rings; }

    bool areNeighbours(const Unknowns& one, const Unknowns& other) const {
        const auto delayOf = [](const Unknowns& sphere) {
            return delayPerIndex(sphere[UnknownRadius]) * (sphere[UnknownIndex] - 1);
        };
        return std::abs(std::log(one[UnknownZ] / other[UnknownZ])) < 2.5 * depthStep() &&
               std::abs(one[UnknownRadius] - other[UnknownRadius]) < 2.5 * plan.radiusStep &&
               std::abs(delayOf(one) - delayOf(other)) < 2.5 * plan.delayStep;
    }

    void listRadii() {
        const double least = space_.least[UnknownRadius], most = space_.most[UnknownRadius];
        if (least > plan.largest || most <= plan.smallest)
            return;
        const double last = std::min(most, plan.largest);
        for (double radius = std::min(std::max({least, plan.smallest, 0.3}), last); radius <= last;
             radius += plan.radiusStep) {
            Radius& own = radii_.emplace_back(Radius{
                radius,
                ratiosToTry(space_,
                            std::min(plan.delayStep / delayPerIndex(radius), plan.isDense ? 0.04 : 0.1),
                            plan.isDense)});
            own.multipoles.resize(ordersFor(2 * std::numbers::pi * radius), std::ssize(own.ratios));
            for (Eigen::Index column = 0; column < own.multipoles.cols(); ++column)
                for (int row = 0; const auto& [electric, magnetic] :
                                  multipolesOf(space_, {0, 0, 0, radius, own.ratios[column], 0, 0}, false))
                    own.multipoles(row++, column) = {(electric.im + magnetic.re) / 2,
                                                     (magnetic.im - electric.re) / 2};
        }
    }

    void tabulate(Depth& depth) const {
        depth.reach = std::min(
            {std::sqrt(2 * plan.rings * depth.z), 0.9 * depth.z, space_.reachOfFringes(depth.z, 2.5)});
        const auto end =
            std::ranges::find_if(radii_, [&](const Radius& each) { return each.radius > depth.z; });
        if (end == radii_.begin())
            return;
        Eigen::MatrixXcf waves(plan.bins, std::prev(end)->multipoles.rows());
        for (int bin = 0; bin < plan.bins; ++bin) {
            const auto rho = static_cast<float>((bin + 0.5) / plan.bins * depth.reach),
                       tangent = math::halfTangent(rho, static_cast<float>(depth.z));
            math::PartialWave wave = math::firstPartialWave(tangent, static_cast<float>(depth.z));
            for (int order = 1; order <= waves.cols(); ++order) {
                wave = math::nextPartialWave(wave, order);
                const math::Complex field = math::times(
                    math::envelopeOf(math::withOrder({}, wave, order, {{0, usualAlpha}, {usualAlpha, 0}}),
                                     wave)
                        .even,
                    math::phasor(rho * tangent));
                waves(bin, order - 1) = {field.re, field.im};
            }
        }
        for (auto own = radii_.begin(); own != end; ++own)
            depth.profiles.emplace_back(
                ((waves.leftCols(own->multipoles.rows()) * own->multipoles).array() + 1).abs2() - 1);
    }

    /// The depths lie on one fixed scale, so that searches of different ranges share them.
    std::vector<Depth*> depthsWithin(double from, double to) {
        const std::scoped_lock lock(mutex_);
        if (!std::exchange(hasRadii_, true))
            listRadii();
        const auto placeOf = [&](double z) {
            return static_cast<int>(std::lround(std::log(std::max(z, 2.0)) / depthStep()));
        };
        std::vector<Depth*> depths, missing;
        for (int place = placeOf(from); place <= placeOf(to); ++place) {
            const auto [entry, isNew] = depths_.try_emplace(place, Depth{std::exp(place * depthStep())});
            depths.push_back(&entry->second);
            if (isNew)
                missing.push_back(&entry->second);
        }
        shareAmongCores(
            missing.size(),
            [&](std::size_t first, std::size_t end) {
                for (std::size_t index = first; index < end; ++index)
                    tabulate(*missing[index]);
            },
            1);
        return depths;
    }

    /// Adds the best index for each radius at this depth, with the sum of the squares that it explains.
    void addMatches(const Depth& depth, const RunningProfile& running,
                    std::vector<std::pair<float, Unknowns>>& matches) const {
        Eigen::VectorXf weights(plan.bins), values(plan.bins);
        const double binWidth = depth.reach / space_.pitchX / plan.bins;
        for (int bin = 0; bin < plan.bins; ++bin) {
            const Eigen::Array2d sums = running.upTo((bin + 1) * binWidth) - running.upTo(bin * binWidth);
            weights[bin] = static_cast<float>(sums[0]);
            values[bin] = static_cast<float>(sums[1]);
        }
        for (std::size_t size = 0; size < depth.profiles.size(); ++size) {
            std::pair<float, Unknowns> best(0, Unknowns::Zero());
            for (Eigen::Index column = 0; column < depth.profiles[size].cols(); ++column) {
                const auto model = depth.profiles[size].col(column);
                const float product = model.dot(values);
                if (2 * 1.25f * product <= best.first)
                    continue;
                const float square = model.cwiseAbs2().dot(weights),
                            gain = std::clamp(product / std::max(square, 1e-30f), 0.6f, 1.25f);
                if (const float explained = gain * (2 * product - gain * square); explained > best.first)
                    best = {explained, Unknowns{0, 0, depth.z, radii_[size].radius,
                                                radii_[size].ratios[column], usualAlpha * gain, 1}};
            }
            if (best.first > 0)
                matches.push_back(best);
        }
    }

    SphereSpace space_;
    std::mutex mutex_; ///< Guards the making of the rest, which never changes afterwards.
    bool hasRadii_ = false;
    std::vector<Radius> radii_;
    std::map<int, Depth> depths_;
};

ProfileSearch::ProfileSearch(const SphereSpace& space) {
    for (const SizeClassPlan& plan : sizeClassPlans)
        classes_.push_back(std::make_unique<SizeClass>(space, plan));
}

ProfileSearch::~ProfileSearch() = default;

ProfileFit ProfileSearch::find(const SphereSpace& space, const RadialProfile& profile,
                               const std::optional<Unknowns>& doubted) const {
    constexpr int firstSteps = 4, laterSteps = 12;
    // A first search is among the fringes of neighbours, and around a centre that is a little off.
    const double tolerated = doubted ? 1e-4 : 0.08;
    const double contrast = std::ranges::max(profile.values) - std::ranges::min(profile.values);
    ProfileFit best;
    if (doubted)
        best = bestAmongLikenesses(space, profile, fitProfile(space, profile, *doubted, laterSteps), true);
    for (const std::unique_ptr<SizeClass>& sizes : classes_) {
        if (best.explained > 0) {
            const double radius = best.sphere[UnknownRadius];
            if (best.left <
                tolerated * best.explained + 1.5 * profile.noiseWithin(profile.circlesOf(space, best.sphere)))
                break;
            const bool isOtherSize = sizes->plan.smallest > 2 * radius || sizes->plan.largest < radius / 2;
            if (contrast < sizes->plan.leastContrast || (isOtherSize && best.left < 0.2 * best.explained))
                continue;
        }
        std::vector<ProfileFit> fits;
        for (const Unknowns& start : sizes->startsFor(space, profile, doubted ? 2 : 1))
            fits.push_back(fitProfile(space, profile, start, firstSteps));
        std::ranges::sort(fits, std::greater(), &ProfileFit::explained);
        ProfileFit own;
        for (const ProfileFit& rough : std::span(fits).first((fits.size() + 2) / 3))
            if (const ProfileFit fit = fitProfile(space, profile, rough.sphere, laterSteps); fit.beats(own))
                own = fit;
        if (own.explained > 0)
            own = bestAmongLikenesses(space, profile, own, doubted.has_value());
        // Dense spheres are rare, and their many resonances could fit an instrument's faults.
        if (own.beats(best) && (!sizes->plan.isDense || best.explained == 0 || own.left < best.left / 3))
            best = own;
    }
    return best;
}

bool seemsToAbsorb(SphereSpace space, const RadialProfile& profile, const Unknowns& sphere) {
    constexpr int firstSteps = 4, steps = 12;
    constexpr double shareOfRadiusThatMatters = 0.02, indexThatMatters = 0.02, largeInWavelengths = 5;
    const ProfileFit clear = fitProfile(space, profile, sphere, steps);
    if (leavesOnlyNoise(space, profile, clear))
        return false;
    // A clear sphere that mimics a dark one is too large, and may have any index. So the fits also start from
    // smaller spheres with usual indices.
    std::vector<Unknowns> starts;
    const bool isLarge = sphere[UnknownRadius] > largeInWavelengths;
    for (const double share : isLarge ? std::vector{1.0, 0.85, 0.72} : std::vector{0.85}) {
        for (const double ratio : isLarge ? std::vector{1.07, 1.12, 1.17, 1.22, 1.27} : std::vector{1.17}) {
            Unknowns& start = starts.emplace_back(clear.sphere);
            start[UnknownRadius] = share * sphere[UnknownRadius];
            start[UnknownIndex] = ratio;
        }
    }
    ProfileFit best = clear;
    for (const double absorption : {0.005, 0.012, 0.03, 0.07, 0.15, 0.3}) {
        space.absorption = absorption;
        ProfileFit rough = fitProfile(space, profile, best.sphere, firstSteps);
        for (const Unknowns& start : starts)
            if (const ProfileFit fit = fitProfile(space, profile, start, firstSteps); fit.beats(rough))
                rough = fit;
        if (const ProfileFit fit = fitProfile(space, profile, rough.sphere, steps); fit.beats(best))
            best = fit;
    }
    const Unknowns change = (best.sphere - sphere).cwiseAbs();
    return best.left < clear.left / 2.5 &&
           (change[UnknownRadius] > shareOfRadiusThatMatters * sphere[UnknownRadius] ||
            change[UnknownIndex] * space.medium > indexThatMatters);
}

} // namespace hololoupe
