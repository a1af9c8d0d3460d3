// Two ways to find the medians of a band of pixels. Each is fed every frame once in each of its rounds.
#pragma once

#include "core/base/parallel.h"

#include "core/film/averages/footage.h"
#include <bit>
#include <cmath>
#include <limits>

namespace hololoupe::median {

/// Samples as unsigned numbers in the same order. Keys of 8 and 16 bits are the samples themselves, and keys
/// of 32 stand for floats.
template <class Key>
struct Keys {
    static constexpr int bits = std::numeric_limits<Key>::digits;
    static constexpr std::uint32_t sign = 1U << 31, notFinite = ~0U;

    template <class Sample>
    static Key of(Sample sample) {
        if constexpr (bits < 32) {
            return static_cast<Key>(lightOf(sample));
        } else {
            const float light = lightOf(sample);
            const auto pattern = std::bit_cast<std::uint32_t>(light);
            return !std::isfinite(light) ? notFinite : pattern & sign ? ~pattern : pattern | sign;
        }
    }
    static double valueOf(std::uint32_t key) {
        return bits < 32 ? static_cast<float>(key) : std::bit_cast<float>(key & sign ? key ^ sign : ~key);
    }
    static float between(std::uint32_t lower, std::uint32_t upper) {
        return static_cast<float>((valueOf(lower) + valueOf(upper)) / 2);
    }
};

/// Holds all the samples: one round, in memory that grows with the film.
template <class Key>
class GatheredBand {
public:
    GatheredBand(std::span<float> medians, int frames) : medians_(medians) {
        keys_.reserve(medians.size() * frames);
    }

    template <class Sample>
    void take(std::span<const Sample> samples) {
        keys_.resize(keys_.size() + samples.size());
        std::ranges::transform(samples, keys_.end() - samples.size(),
                               [](Sample sample) { return Keys<Key>::of(sample); });
    }

    /// Settles the pixels from `from` up to `to`.
    void endRound(std::size_t from, std::size_t to) {
        std::vector<Key> history;
        for (std::size_t pixel = from; pixel < to; ++pixel) {
            history.clear();
            for (std::size_t index = pixel; index < keys_.size(); index += medians_.size())
                if (const std::uint32_t key = keys_[index]; key != Keys<Key>::notFinite)
                    history.push_back(static_cast<Key>(key));
            medians_[pixel] = history.empty() ? NAN : middleOf(history);
        }
    }
    void nextRound() {}

private:
    static float middleOf(std::vector<Key>& keys) {
        const auto upper = keys.begin() + keys.size() / 2;
        std::nth_element(keys.begin(), upper, keys.end());
        return Keys<Key>::between(keys.size() % 2 == 1 ? *upper : *std::max_element(keys.begin(), upper),
                                  *upper);
    }

    std::span<float> medians_;
    std::vector<Key> keys_; ///< Frame after frame.
};

/// Finds the median digit by digit, from counts: a round for each digit, in memory that the film's length
/// does not change.
template <class Key>
class CountedBand {
    struct Search {
        std::uint32_t prefix = 0;                       ///< The digits of the lower middle key, so far.
        std::uint32_t below = 0, total = 0;             ///< How many keys lie under the prefix, and in all.
        std::uint32_t nextAbove = Keys<Key>::notFinite; ///< The least key beyond the prefix.
    };

public:
    static std::size_t bytesPerPixel(int digitBits) {
        return sizeof(Search) + (sizeof(std::uint32_t) << digitBits);
    }

    CountedBand(std::span<float> medians, int digitBits, int rounds)
        : medians_(medians), digitBits_(digitBits), shift_(digitBits * (rounds - 1)),
          searches_(medians.size()), counts_(medians.size() << digitBits) {}

    template <class Sample>
    void take(std::span<const Sample> samples) {
        shareAmongCores(samples.size(), [&](std::size_t from, std::size_t to) {
            for (std::size_t pixel = from; pixel < to; ++pixel)
                if (const std::uint32_t key = Keys<Key>::of(samples[pixel]); key != Keys<Key>::notFinite)
                    count(pixel, key);
        });
    }

    void endRound(std::size_t from, std::size_t to) {
        for (std::size_t pixel = from; pixel < to; ++pixel)
            medians_[pixel] = searches_[pixel].total == 0 ? NAN : narrow(pixel);
    }

    void nextRound() {
        shift_ -= digitBits_;
        std::ranges::fill(counts_, 0);
        for (Search& search : searches_)
            search = {.prefix = search.prefix};
    }

private:
    /// Digit by digit, so that neighbours of like brightness share a line of the processor's cache.
    std::uint32_t& countOf(std::size_t pixel, std::uint32_t digit) {
        return counts_[digit * medians_.size() + pixel];
    }

    void count(std::size_t pixel, std::uint32_t key) {
        Search& search = searches_[pixel];
        const std::uint32_t digits = key >> shift_, prefix = digits >> digitBits_;
        ++search.total;
        if (prefix < search.prefix)
            ++search.below;
        else if (prefix > search.prefix)
            search.nextAbove = std::min(search.nextAbove, key);
        else
            ++countOf(pixel, digits - (prefix << digitBits_));
    }

    /// Adds a digit to the prefix. What it returns is the median once that was the last digit.
    float narrow(std::size_t pixel) {
        Search& search = searches_[pixel];
        const auto keyOfRank = [&](std::uint32_t rank) {
            std::uint32_t passed = search.below;
            for (std::uint32_t digit = 0; digit < 1U << digitBits_; ++digit) {
                passed += countOf(pixel, digit);
                if (passed > rank)
                    return search.prefix << digitBits_ | digit;
            }
            return search.nextAbove;
        };
        const std::uint32_t lower = keyOfRank((search.total - 1) / 2), upper = keyOfRank(search.total / 2);
        search.prefix = lower;
        return Keys<Key>::between(lower, upper);
    }

    std::span<float> medians_;
    int digitBits_;
    int shift_; ///< How many bits lie under this round's digit.
    std::vector<Search> searches_;
    std::vector<std::uint32_t> counts_;
};

} // namespace hololoupe::median
