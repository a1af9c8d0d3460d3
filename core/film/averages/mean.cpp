#include "core/film/averages/mean.h"

#include "core/base/parallel.h"

#include <cmath>
#include <limits>

namespace hololoupe {

FrameSpan FrameSpan::around(int frame, int length, int frames) {
    length = std::min(length, frames);
    const int from = std::clamp(frame - length / 2, 0, frames - length);
    return {from, from + length};
}

std::shared_ptr<const Image> SlidingMean::over(FrameSpan span, const Footage& footage,
                                               const Progress& progress) {
    if (mean_ && span == span_)
        return mean_;
    mean_.reset();
    // A sum that was rounded depends on the order of its terms, so then it is made from the first frame on.
    if (distanceTo(span) >= span.length() || !isExact() || !slideTo(span, footage, progress) || !isExact()) {
        restartAt(span.from, footage.size);
        slideTo(span, footage, progress);
    }
    if (std::ssize(leftOut_) == span.length()) {
        span_ = {}; // The next call tries them again.
        footage.refuseAsUnreadable();
    }
    mean_ = std::make_shared<Image>(quotient(footage.size));
    return mean_;
}

int SlidingMean::distanceTo(FrameSpan span) const {
    return std::abs(span.from - span_.from) + std::abs(span.to - span_.to);
}

/// False if a frame that has to be taken out can no longer be read.
bool SlidingMean::slideTo(FrameSpan span, const Footage& footage, const Progress& progress) {
    const double distance = distanceTo(span);
    while (span_ != span) {
        progress.report(1 - distanceTo(span) / distance);
        if (span_.to < span.to)
            takeIn(span_.to++, footage);
        else if (span_.from > span.from)
            takeIn(--span_.from, footage);
        else if (!takeOut(span_.from < span.from ? span_.from++ : --span_.to, footage))
            return false;
    }
    return true;
}

void SlidingMean::restartAt(int frame, Size size) {
    *this = {};
    span_ = {frame, frame};
    sums_.resize(size.area());
    counts_.resize(size.area());
    recentSums_.resize(size.area());
}

void SlidingMean::takeIn(int frame, const Footage& footage) {
    if (const auto image = footage.readOrLeaveOut(frame)) {
        noteRangeOf(*image);
        accumulate(*image, 1);
    } else {
        leftOut_.insert(frame);
    }
}

bool SlidingMean::takeOut(int frame, const Footage& footage) {
    if (leftOut_.erase(frame) > 0)
        return true;
    try {
        accumulate(*footage.read(frame), -1);
        return true;
    } catch (const Error&) {
        return false;
    }
}

template <class Sample>
void SlidingMean::accumulateCounts(std::span<const Sample> samples, int sign) {
    constexpr int mostRecentFrames =
        std::numeric_limits<int>::max() / std::numeric_limits<std::uint16_t>::max();
    if (recentFrames_++ == mostRecentFrames) {
        std::ranges::transform(sums_, recentSums_, sums_.begin(), std::plus());
        std::ranges::fill(recentSums_, 0);
        recentFrames_ = 1;
    }
    std::ranges::transform(recentSums_, samples, recentSums_.begin(),
                           [sign](int sum, int sample) { return sum + sign * sample; });
    commonCount_ += sign;
}

void SlidingMean::accumulate(const Image& frame, int sign) {
    const auto add = [&]<class Sample>(const Pixels<Sample>& samples) {
        if constexpr (std::is_integral_v<Sample>)
            return accumulateCounts(std::span(samples), sign);
        shareAmongCores(samples.size(), [&](std::size_t from, std::size_t to) {
            for (std::size_t pixel = from; pixel < to; ++pixel)
                if (const double light = lightOf(samples[pixel]); std::isfinite(light)) {
                    sums_[pixel] += sign * light;
                    counts_[pixel] += sign;
                }
        });
    };
    std::visit(add, frame.samples());
}

void SlidingMean::noteRangeOf(const Image& frame) {
    longest_ = std::max(longest_, span_.length());
    const auto note = [&]<class Sample>(const Pixels<Sample>& samples) {
        if constexpr (std::is_integral_v<Sample>) {
            largest_ = std::max<double>(largest_, std::numeric_limits<Sample>::max());
        } else {
            for (const Sample sample : samples)
                if (const double light = std::abs(lightOf(sample)); light > 0 && std::isfinite(light)) {
                    largest_ = std::max(largest_, light);
                    grain_ = std::min(grain_, light * 0x1p-24); // A float has 24 bits.
                }
        }
    };
    std::visit(note, frame.samples());
}

/// True while the 53 bits of a double have held every sum whole, as they always do for a camera's counts.
bool SlidingMean::isExact() const {
    return largest_ * longest_ < grain_ * 0x1p53;
}

Image SlidingMean::quotient(Size size) const {
    Pixels<float> means(size.area());
    shareAmongCores(means.size(), [&](std::size_t from, std::size_t to) {
        for (std::size_t pixel = from; pixel < to; ++pixel) {
            const int count = counts_[pixel] + commonCount_;
            means[pixel] = count > 0 ? static_cast<float>((sums_[pixel] + recentSums_[pixel]) / count) : NAN;
        }
    });
    return {size, std::move(means)};
}

} // namespace hololoupe
