#pragma once

#include "core/analysis/tracks/flow_field.h"

namespace hololoupe::linking {

/// What a track knows of its own motion.
struct Course {
    Vector last;     ///< The velocity of its last step.
    Vector smoothed; ///< That of its last few.

    static Course after(const std::optional<Course>& before, const Vector& velocity);
};

/// One link, as the model learns from it.
struct Move {
    Vector from, velocity;
    std::optional<Course> course; ///< What was known before the move.
};

/// Predicts velocities, by whichever rule has lately come closest to the links that were made. It predicts no
/// motion at all unless a rule is clearly better than that, so that Brownian motion is linked by distance
/// alone.
class MotionModel {
public:
    MotionModel() = default;
    /// Starts from moves that were found with no prediction.
    explicit MotionModel(std::span<const Move> scouted);

    bool predictsMotion() const { return rule_ != Still; }
    const FlowField& flow() const { return flow_; }
    Vector velocityAt(const Vector& place, const std::optional<Course>& course) const;

    /// Takes the links from one frame to the next.
    void learn(std::span<const Move> moves);

private:
    enum Rule { Still, Drift, Flow, SmoothedCourse, LastStep, RuleCount };

    void takeFlowOf(std::span<const Move> moves);
    /// With `isOfFlow`, the flow was made from these same moves, and each is judged without itself.
    void judgeRules(std::span<const Move> moves, bool isOfFlow);
    Vector velocityBy(Rule rule, const std::optional<Course>& course, const Vector& flow) const;

    Rule rule_ = Still;
    FlowField flow_;
    std::array<double, RuleCount> errors_{};
    double judged_ = 0; ///< How many moves the errors sum, with the older ones counting less.
};

} // namespace hololoupe::linking
