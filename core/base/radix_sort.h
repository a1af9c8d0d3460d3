#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

namespace hololoupe {

/// Stable, and several times quicker than std::sort for the thousands of items that each frame brings.
/// `keyOf` gives an unsigned number; digits that all the keys share cost nothing.
template <class Item, class KeyOf>
void radixSort(std::vector<Item>& items, KeyOf keyOf) {
    constexpr int digitBits = 11;
    constexpr std::uint64_t digitMask = (1 << digitBits) - 1;
    std::uint64_t differing = 0;
    for (const Item& item : items)
        differing |= keyOf(item) ^ keyOf(items.front());
    std::vector<Item> sorted(items.size());
    while (differing != 0) {
        const int shift = std::countr_zero(differing);
        differing &= ~(digitMask << shift);
        std::array<std::uint32_t, digitMask + 1> starts{};
        for (const Item& item : items)
            ++starts[keyOf(item) >> shift & digitMask];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0u);
        for (const Item& item : items)
            sorted[starts[keyOf(item) >> shift & digitMask]++] = item;
        items.swap(sorted);
    }
}

/// Rises with the value.
inline std::uint32_t sortKeyOf(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

} // namespace hololoupe
