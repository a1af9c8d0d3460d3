#pragma once

#include "core/film/averages/footage.h"

#include <set>

namespace hololoupe {

/// The frames from `from` up to `to`, which is left out.
struct FrameSpan {
    int from = 0;
    int to = 0;

    /// `length` frames with `frame` in their middle, shifted to lie within a film of `frames`.
    static FrameSpan around(int frame, int length, int frames);

    int length() const { return to - from; }
    bool operator==(const FrameSpan&) const = default;
};

/// The mean of a span of frames, which can be slid along the film. Each pixel is the mean of its finite
/// values, or NaN if it has none, and has the same bits however the span was reached.
class SlidingMean {
public:
    /// What was summed before a cancel still serves the next call.
    std::shared_ptr<const Image> over(FrameSpan span, const Footage& footage, const Progress& progress);

    /// How many frames it takes to slide there.
    int distanceTo(FrameSpan span) const;

private:
    bool slideTo(FrameSpan span, const Footage& footage, const Progress& progress);
    void restartAt(int frame, Size size);
    void takeIn(int frame, const Footage& footage);
    bool takeOut(int frame, const Footage& footage);
    void accumulate(const Image& frame, int sign);
    template <class Sample>
    void accumulateCounts(std::span<const Sample> samples, int sign);
    void noteRangeOf(const Image& frame);
    bool isExact() const;
    Image quotient(Size size) const;

    FrameSpan span_;
    std::set<int> leftOut_;
    std::vector<double> sums_;
    std::vector<int> counts_;
    std::shared_ptr<const Image> mean_; ///< Null while it is stale.

    // Since the restart, every value was a multiple of a power of two no finer than `grain_`.
    double grain_ = 1, largest_ = 0;
    int longest_ = 0;

    /// A camera's counts are always finite, and add up several times faster as integers.
    std::vector<int> recentSums_;
    int recentFrames_ = 0, commonCount_ = 0;
};

} // namespace hololoupe
