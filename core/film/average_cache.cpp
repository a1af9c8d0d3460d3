#include "core/film/average_cache.h"

#include <algorithm>
#include <chrono>

namespace hololoupe {
namespace {

constexpr std::size_t mostAverages = 4; // Three backgrounds and a dark frame.
constexpr std::size_t mostSliders = 2;

} // namespace

std::shared_ptr<const Image> AverageCache::obtain(const Key& key, const Progress& progress,
                                                  const Make& make) {
    std::unique_lock lock(mutex_);
    // If the thread that is making it gets cancelled, this one takes over.
    for (auto other = making_.end();
         (other = std::ranges::find(making_, key, &Making::key)) != making_.end();) {
        const double fraction = other->fraction;
        ended_.wait_for(lock, std::chrono::milliseconds(20));
        lock.unlock();
        progress.report(fraction);
        lock.lock();
    }
    if (const auto made = std::ranges::find(made_, key, &Made::key); made != made_.end()) {
        made_.splice(made_.begin(), made_, made);
        return made->image;
    }

    const auto making = making_.insert(making_.end(), {key});
    lock.unlock();
    const auto share = [&](double fraction) {
        progress.report(fraction);
        const std::scoped_lock brief(mutex_);
        making->fraction = fraction;
    };
    std::shared_ptr<const Image> image;
    std::exception_ptr failure;
    try {
        image = make(Progress({}, share));
    } catch (...) {
        failure = std::current_exception();
    }

    lock.lock();
    making_.erase(making);
    ended_.notify_all();
    if (failure)
        std::rethrow_exception(failure);
    made_.push_front({key, image});
    if (made_.size() > mostAverages)
        made_.pop_back();
    return image;
}

std::shared_ptr<const Image> AverageCache::slide(Channel channel, FrameSpan span, const Footage& footage,
                                                 const Progress& progress) {
    Slider slider = borrowSlider(channel, span);
    try {
        auto image = slider.mean.over(span, footage, progress);
        giveBack(std::move(slider));
        return image;
    } catch (const Cancelled&) {
        giveBack(std::move(slider));
        throw;
    }
}

/// It leaves the list while it is in use, so that playback and an export each slide their own.
AverageCache::Slider AverageCache::borrowSlider(Channel channel, FrameSpan span) {
    const auto distance = [&](const Slider& slider) {
        return slider.channel == channel && slider.length == span.length() ? slider.mean.distanceTo(span)
                                                                           : span.length();
    };
    const std::scoped_lock lock(mutex_);
    const auto nearest = std::ranges::min_element(sliders_, {}, distance);
    if (nearest == sliders_.end() || distance(*nearest) >= span.length())
        return {channel, span.length()};
    Slider slider = std::move(*nearest);
    sliders_.erase(nearest);
    return slider;
}

void AverageCache::giveBack(Slider slider) {
    const std::scoped_lock lock(mutex_);
    sliders_.push_front(std::move(slider));
    if (sliders_.size() > mostSliders)
        sliders_.pop_back();
}

} // namespace hololoupe
