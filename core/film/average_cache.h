#pragma once

#include "core/film/averages/mean.h"
#include "core/recipe/recipe.h"

#include <condition_variable>
#include <list>
#include <mutex>

namespace hololoupe {

/// Keeps the last few averages, so that going back to one costs nothing. Any thread may use it, and one
/// only waits for another that is making the very same average.
class AverageCache {
public:
    struct Key {
        Background source;
        Channel channel = Channel::Luma;
        std::size_t revision = 0; ///< Of what it is made from.

        bool operator==(const Key&) const = default;
    };
    using Make = std::function<std::shared_ptr<const Image>(const Progress&)>;

    /// The average that is kept under the key, or else the one that `make` returns.
    std::shared_ptr<const Image> obtain(const Key& key, const Progress& progress, const Make& make);

    /// The mean over a span of the input, slid there from the nearest one that is kept.
    std::shared_ptr<const Image> slide(Channel channel, FrameSpan span, const Footage& footage,
                                       const Progress& progress);

private:
    struct Made {
        Key key;
        std::shared_ptr<const Image> image;
    };
    struct Making {
        Key key;
        double fraction = 0;
    };
    struct Slider {
        Channel channel = Channel::Luma;
        int length = 0;
        SlidingMean mean;
    };

    Slider borrowSlider(Channel channel, FrameSpan span);
    void giveBack(Slider slider);

    std::mutex mutex_;
    std::condition_variable ended_;
    std::list<Making> making_;
    std::list<Made> made_; ///< The latest used comes first, as in the next.
    std::list<Slider> sliders_;
};

} // namespace hololoupe
