#include "core/analysis/tracks/linker.h"

#include "core/analysis/tracks/assignment.h"
#include "core/analysis/tracks/motion_model.h"
#include "core/analysis/tracks/motion_scout.h"
#include "core/analysis/tracks/resting_ends.h"

#include <cmath>

namespace hololoupe::linking {
namespace {

/// It bounds the work in a crowd, where links to objects further down the list would be guesses anyway.
constexpr std::size_t mostLinkCandidates = 16;
/// An unknown motion is sought with this many particles, each of which tries this many successors.
constexpr std::size_t surveyedParticles = 192, surveyedCandidates = 1024;
/// A particle that is new to a known motion tries only this many.
constexpr std::size_t newcomerCandidates = 128;
/// Scouts may make this many look-ups at first, and earn more with each detection, so that time stays linear.
constexpr std::int64_t firstLookUps = 1'000'000, lookUpsPerDetection = 40;
/// A survey that finds nothing is charged this many times more, since the next is likely to fail too.
constexpr std::int64_t failedSurveyFine = 10;
/// The prediction has failed where the usual match is more ambiguous than this. Chance gives 0.7 to 0.8.
constexpr double lostAmbiguity = 0.5;
/// A detection this close to the expected place, as a share of the scatter, is hardly ever there by chance.
constexpr double closeMiss = 0.2;
constexpr std::size_t mostLinkSamples = 512;

/// Places are in units of the scatter, and velocities in those for each frame step.
class Linker {
public:
    Linker(std::span<const TableFrame> frames, const LinkRules& rules) : frames_(frames), rules_(rules) {}

    Links run(const Progress& progress) {
        const auto count = static_cast<double>(frames_.size());
        for (now_ = 0; now_ < frames_.size(); ++now_) {
            const Progress part = progress.part(now_ / count, (now_ + 1) / count);
            part.report(0);
            advanceClouds();
            gatherEnds();
            const std::vector<Vector> expected = expectPlaces(part.silent());
            extendTracks(expected, ends_.empty() ? Successors() : assign(expected, part));
        }
        return std::move(links_);
    }

private:
    using Successors = std::vector<std::optional<int>>;

    /// From the second frame on, the first cloud is that of the frame before, and the second is being linked.
    void advanceClouds() {
        if (now_ > 1)
            clouds_.pop_front();
        const std::size_t first = std::max<std::size_t>(now_, 1) - 1;
        while (clouds_.size() < MotionScout::framesUsed && first + clouds_.size() < frames_.size())
            clouds_.emplace_back(frames_[first + clouds_.size()], rules_.scatter);
        credit_ += lookUpsPerDetection * std::ssize(cloud().places());
    }

    /// Leaves in `ends_` the tracks that may go on in this frame, in the order of their numbers.
    void gatherEnds() {
        if (model_.predictsMotion()) {
            resting_.wakeAll(ends_);
        } else {
            for (const TrackEnd& end : ends_)
                if (!isRecent(end) && !isForgotten(end))
                    resting_.add(end);
            std::erase_if(ends_, [&](const TrackEnd& end) { return !isRecent(end); });
            resting_.wakeNear(cloud().places(), tolerance(), ends_);
        }
        tidyEnds();
    }

    void tidyEnds() {
        std::erase_if(ends_, [&](const TrackEnd& end) { return isForgotten(end); });
        std::ranges::sort(ends_, {}, &TrackEnd::track);
    }

    bool isForgotten(const TrackEnd& end) const { return frames_[now_].tick - end.tick - 1 > rules_.memory; }
    const Cloud& cloud() const { return clouds_[now_ == 0 ? 0 : 1]; }
    bool isRecent(const TrackEnd& end) const { return end.time == clouds_[0].time(); }
    /// The time since the frame before, which is more than 1 after empty frames.
    double interval() const { return std::max(cloud().time() - clouds_[0].time(), 1.0); }

    Range stepLimit() const {
        const Range limit{rules_.limit.sideways / rules_.scatter.sideways,
                          rules_.limit.depth / rules_.scatter.depth};
        return limit * (frames_[now_].followsMissingFiles ? std::round(interval()) : 1);
    }

    /// How far from its expected place a track is searched for.
    Range tolerance() const {
        const double scatter = std::sqrt(interval());
        const auto along = [&](double limit) {
            return std::isfinite(limit) && !model_.predictsMotion() ? limit : std::min(limit, scatter);
        };
        const Range limit = stepLimit();
        return {along(limit.sideways), along(limit.depth)};
    }

    std::vector<Vector> expectPlaces(const Progress& progress) {
        if (ends_.empty())
            return {};
        std::vector<Vector> expected = placesBy(model_, true);
        const double ambiguity = usualAmbiguity(expected);
        if (credit_ > 0 && (!hasSurveyed_ || ambiguity > lostAmbiguity))
            startAfresh(expected, progress);
        if (model_.predictsMotion())
            scoutNewcomers(expected, progress);
        return expected;
    }

    /// Takes the motion that a survey finds: always at first, and later if it explains the frame.
    void startAfresh(std::vector<Vector>& expected, const Progress& progress) {
        const std::int64_t creditBefore = credit_;
        std::optional<MotionModel> surveyed = survey(progress);

        if (surveyed && (!hasSurveyed_ || usualAmbiguity(placesBy(*surveyed, false)) < lostAmbiguity)) {
            model_ = std::move(*surveyed);
            resting_.wakeAll(ends_);
            tidyEnds();
            for (TrackEnd& end : ends_)
                end.course.reset();
            expected = placesBy(model_, false);
        } else {
            credit_ -= failedSurveyFine * (creditBefore - credit_);
        }
        hasSurveyed_ = true;
    }

    std::vector<Vector> placesBy(const MotionModel& model, bool usesCourses) const {
        std::vector<Vector> places;
        places.reserve(ends_.size());
        for (const TrackEnd& end : ends_)
            places.push_back(movedBy(end.place,
                                     model.velocityAt(end.place, usesCourses ? end.course : std::nullopt),
                                     cloud().time() - end.time));
        return places;
    }

    double usualAmbiguity(const std::vector<Vector>& expected) const {
        std::vector<double> ambiguities;
        for (const int index : spreadIndices(ends_.size(), 64))
            if (isRecent(ends_[index]))
                ambiguities.push_back(cloud().matchAt(expected[index]).ambiguity);
        return ambiguities.empty() ? 0 : quantileOf(ambiguities, 0.5);
    }

    /// Looks for the motion between the last two frames, knowing nothing of it.
    std::optional<MotionModel> survey(const Progress& progress) {
        const std::vector<bool> isTaken(cloud().places().size());
        MotionScout scout(clouds_, stepLimit(), isTaken);
        const std::vector<int> sample = spreadIndices(clouds_[0].places().size(), surveyedParticles);
        std::vector<Move> moves;
        // Each round covers the whole frame, so that one without a sighting can end the survey.
        const std::size_t rounds = (sample.size() + 47) / 48;
        for (std::size_t round = 0; round < rounds && moves.size() >= 2 * round; ++round)
            for (std::size_t index = round; index < sample.size(); index += rounds) {
                progress.report(0);
                const Vector& place = clouds_[0].places()[sample[index]];
                if (const auto sighting = scout.successorOf(place, place, surveyedCandidates)) {
                    moves.push_back({place, sighting->velocity, {}});
                    // The next step tells how well a particle keeps its course, just as the last one would.
                    if (sighting->nextVelocity)
                        moves.back().course = Course::after({}, *sighting->nextVelocity);
                }
            }
        // A few sightings in a hundred are chance.
        const bool isFound = moves.size() >= std::max<std::size_t>(2, sample.size() / 10);
        credit_ -= scout.lookUps();
        if (!isFound)
            return std::nullopt;
        return MotionModel(moves);
    }

    /// The flow is only a guess for a track of one point, which may move in a way of its own.
    void scoutNewcomers(std::vector<Vector>& expected, const Progress& progress) {
        std::vector<bool> isTaken(cloud().places().size());
        std::vector<std::size_t> doubtful;
        for (std::size_t index = 0; index < ends_.size(); ++index) {
            const TrackEnd& end = ends_[index];
            const auto near = cloud().tree().nearest(expected[index], end.course ? 1 : closeMiss, 1);
            if (!near.empty())
                isTaken[near[0].index] = true;
            else if (!end.course && isRecent(end))
                doubtful.push_back(index);
        }
        MotionScout scout(clouds_, stepLimit(), isTaken);
        for (const std::size_t index : doubtful) {
            if (scout.lookUps() >= credit_)
                break;
            const TrackEnd& end = ends_[index];
            progress.report(0);
            if (const auto sighting = scout.successorOf(end.place, expected[index], newcomerCandidates))
                expected[index] = movedBy(end.place, sighting->velocity, cloud().time() - end.time);
            else
                expected[index] = placeLikeANeighbour(end, expected[index], isTaken);
        }
        credit_ -= scout.lookUps();
    }

    /// The distance to the nearest detection, or 1 if that is further or taken.
    double missAt(const Vector& place, const std::vector<bool>& isTaken) const {
        const auto near = cloud().tree().nearest(place, 1, 1);
        return near.empty() || isTaken[near[0].index] ? 1 : std::sqrt(near[0].squaredDistance);
    }

    /// Where some particles rest and others move, a newcomer moves like one of its neighbours, and not like
    /// their mean.
    Vector placeLikeANeighbour(const TrackEnd& end, Vector expected, const std::vector<bool>& isTaken) const {
        // One of many guesses may fit by chance, so it must fit much better than the first.
        double least = missAt(expected, isTaken) / 3;
        for (const Vector& velocity : model_.flow().velocitiesAround(end.place)) {
            const Vector place = movedBy(end.place, velocity, cloud().time() - end.time);
            if (const double miss = missAt(place, isTaken); miss < least) {
                least = miss;
                expected = place;
            }
        }
        return expected;
    }

    /// A link costs its squared miss, and leaving a track unlinked costs as much as the widest miss allowed.
    Successors assign(const std::vector<Vector>& expected, const Progress& progress) const {
        const Range limit = stepLimit(), range = tolerance();
        const Vector scales{1 / range.sideways, 1 / range.sideways, 1 / range.depth};
        std::vector<std::vector<Offer>> offers(ends_.size());
        for (std::size_t end = 0; end < ends_.size(); ++end)
            for (const auto [index, squared] :
                 cloud().tree().nearest(expected[end], 1, mostLinkCandidates, scales))
                if (limit.squaredShareOf(velocityBetween(ends_[end].place, cloud().places()[index])) < 1)
                    offers[end].push_back({index, squared});
        return assignColumns(std::move(offers), static_cast<int>(cloud().places().size()), 1, progress);
    }

    void extendTracks(const std::vector<Vector>& expected, const Successors& successors) {
        constexpr int unlinked = -1;
        const std::vector<Vector>& places = cloud().places();
        const double time = cloud().time();
        const std::int64_t tick = frames_[now_].tick;
        std::vector<int> tracks(places.size(), unlinked);
        std::vector<Move> moves;
        std::vector<Links::Sample> samples;
        for (std::size_t index = 0; index < ends_.size(); ++index) {
            if (!successors[index])
                continue;
            TrackEnd& end = ends_[index];
            const Vector& place = places[*successors[index]];
            const Vector velocity = velocityBetween(end.place, place, time - end.time);
            if (isRecent(end)) {
                moves.push_back({end.place, velocity, end.course});
                samples.push_back({inMetres(velocity),
                                   inMetres(velocityBetween(expected[index], place, std::sqrt(interval())))});
            }
            tracks[*successors[index]] = end.track;
            end = {place, time, tick, end.track, Course::after(end.course, velocity)};
            ++links_.made;
            links_.predicted += model_.predictsMotion();
        }
        for (std::size_t index = 0; index < places.size(); ++index)
            if (tracks[index] == unlinked) {
                tracks[index] = trackCount_++;
                ends_.push_back({places[index], time, tick, tracks[index], {}});
            }
        model_.learn(moves);
        links_.tracks.insert(links_.tracks.end(), tracks.begin(), tracks.end());
        links_.possible += now_ == 0 ? 0 : std::min(places.size(), clouds_[0].places().size());
        for (const int index : spreadIndices(samples.size(), mostLinkSamples))
            links_.samples.push_back(samples[index]);
    }

    Vector inMetres(const Vector& offset) const {
        const auto [sideways, depth] = rules_.scatter;
        return {offset[0] * sideways, offset[1] * sideways, offset[2] * depth};
    }

    std::span<const TableFrame> frames_;
    LinkRules rules_;
    std::size_t now_ = 0;
    std::deque<Cloud> clouds_;
    std::vector<TrackEnd> ends_;
    RestingEnds resting_{
        std::isfinite(rules_.limit.sideways) ? rules_.limit.sideways / rules_.scatter.sideways : 1};
    int trackCount_ = 0;
    MotionModel model_;
    bool hasSurveyed_ = false;
    std::int64_t credit_ = firstLookUps;
    Links links_;
};

} // namespace

Links linkFrames(std::span<const TableFrame> frames, const LinkRules& rules, const Progress& progress) {
    return Linker(frames, rules).run(progress);
}

} // namespace hololoupe::linking
