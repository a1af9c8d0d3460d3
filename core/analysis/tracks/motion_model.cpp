#include "core/analysis/tracks/motion_model.h"

#include <cmath>

namespace hololoupe::linking {
namespace {

constexpr std::size_t mostJudgedMoves = 96;
/// While no motion is predicted, this many a frame are enough to notice one that sets in.
constexpr std::size_t watchedMoves = 12;
/// The errors of about this many earlier moves are remembered.
constexpr double rememberedMoves = 96;

} // namespace

Course Course::after(const std::optional<Course>& before, const Vector& velocity) {
    constexpr double newestShare = 0.4;
    return {velocity,
            before ? movedBy(before->smoothed, velocityBetween(before->smoothed, velocity), newestShare)
                   : velocity};
}

MotionModel::MotionModel(std::span<const Move> scouted) {
    takeFlowOf(scouted);
    judgeRules(scouted, true);
}

Vector MotionModel::velocityAt(const Vector& place, const std::optional<Course>& course) const {
    const bool needsFlow = rule_ == Flow || (rule_ > Flow && !course);
    return velocityBy(rule_, course, needsFlow ? flow_.velocityAt(place) : Vector{});
}

void MotionModel::learn(std::span<const Move> moves) {
    if (moves.empty())
        return;
    judgeRules(moves, false);
    takeFlowOf(moves);
}

void MotionModel::takeFlowOf(std::span<const Move> moves) {
    std::vector<Vector> places(moves.size()), velocities(moves.size());
    std::ranges::transform(moves, places.begin(), &Move::from);
    std::ranges::transform(moves, velocities.begin(), &Move::velocity);
    flow_ = FlowField(std::move(places), std::move(velocities));
}

void MotionModel::judgeRules(std::span<const Move> moves, bool isOfFlow) {
    const bool isSettled = rule_ == Still && judged_ > rememberedMoves;
    const double kept = judged_ > rememberedMoves ? rememberedMoves / judged_ : 1;
    judged_ *= kept;
    for (double& error : errors_)
        error *= kept;
    for (const int index : spreadIndices(moves.size(), isSettled ? watchedMoves : mostJudgedMoves)) {
        const Move& move = moves[index];
        // A track's first step is found by a scout, and says nothing about the rules that need a course.
        if (!move.course && !isOfFlow)
            continue;
        const Vector flow = flow_.velocityAt(move.from, isOfFlow ? std::optional(index) : std::nullopt);
        // A miss by more than the range loses the link, however wide it is.
        for (int rule = 0; rule < RuleCount; ++rule)
            errors_[rule] += std::min(
                squaredDistance(velocityBy(static_cast<Rule>(rule), move.course, flow), move.velocity), 1.0);
        judged_ += 1;
    }
    // Among few moves, a rule may lead by chance.
    const auto best = static_cast<Rule>(std::ranges::min_element(errors_) - errors_.begin());
    rule_ = errors_[best] * (1.2 + 3 / std::sqrt(std::max(judged_, 1.0))) < errors_[Still] ? best : Still;
}

Vector MotionModel::velocityBy(Rule rule, const std::optional<Course>& course, const Vector& flow) const {
    if (rule == Still)
        return {};
    if (rule == Drift)
        return flow_.drift();
    if (rule == Flow || !course)
        return flow;
    return rule == LastStep ? course->last : course->smoothed;
}

} // namespace hololoupe::linking
