// The threshold method on a whole volume in double precision: slow, short, and independent of kernels/.
#pragma once

#include "core/analysis/particles/voxel_components.h"
#include "core/recipe/locate_settings.h"
#include "tests/support/field.h"

#include <array>
#include <set>
#include <utility>

namespace hololoupe::test::plain {

using Volume = std::vector<Field>;

inline double reflectedAt(const Field& field, int x, int y) {
    const auto reflect = [](int at, int count) {
        return std::min(std::max(at, -1 - at), 2 * count - 1 - at);
    };
    return field(reflect(x, field.size.width), reflect(y, field.size.height)).real();
}

inline Field averaged(const Field& field, int window) {
    return Field::of(field.size, [&](int x, int y) {
        double sum = 0;
        for (int dy = 0; dy < window; ++dy)
            for (int dx = 0; dx < window; ++dx)
                sum += reflectedAt(field, x + dx - window / 2, y + dy - window / 2);
        return sum / (window * window);
    });
}

inline Field measured(const Field& modulus, VoxelScore measure, int window) {
    const Field means = measure == VoxelScore::Variance ? averaged(modulus, window) : Field(modulus.size);
    const auto detailAt = [&](int x, int y) {
        const auto at = [&](int dx, int dy) { return reflectedAt(modulus, x + dx, y + dy); };
        const double slope =
            std::hypot(at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1),
                       at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1));
        switch (measure) {
        case VoxelScore::Tenengrad:
            return slope;
        case VoxelScore::Gradient:
            return slope * slope;
        case VoxelScore::Laplacian:
            return std::pow(at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1) - 4 * at(0, 0), 2);
        default:
            return std::pow(at(0, 0) - means(x, y).real(), 2);
        }
    };
    return averaged(Field::of(modulus.size, detailAt), window);
}

inline std::pair<double, double> meanAndDeviation(const Volume& volume) {
    double count = 0, sum = 0, squares = 0;
    for (const Field& plane : volume) {
        for (const Value value : plane.values) {
            ++count;
            sum += value.real();
            squares += std::norm(value);
        }
    }
    return {sum / count, std::sqrt(squares / count - std::pow(sum / count, 2))};
}

/// Clears the component that holds the seed, which is x, y and the plane.
inline VoxelComponent flood(Volume& volume, double threshold, std::array<int, 3> seed) {
    VoxelComponent component;
    double weight = 0;
    std::set<std::pair<int, int>> footprint;
    for (std::vector pending{seed}; !pending.empty();) {
        const auto [x, y, plane] = pending.back();
        pending.pop_back();
        if (plane < 0 || plane >= std::ssize(volume) || !Region::whole(volume[0].size).contains(x, y) ||
            volume[plane](x, y).real() <= threshold)
            continue;
        const double value = std::exchange(volume[plane](x, y), 0).real();
        weight += value;
        component.x += value * x;
        component.y += value * y;
        component.plane += value * plane;
        ++component.voxels;
        component.peak = std::max(component.peak, static_cast<float>(value));
        footprint.emplace(x, y);
        for (int near = 0; near < 27; ++near)
            pending.push_back({x + near % 3 - 1, y + near / 3 % 3 - 1, plane + near / 9 - 1});
    }
    return {component.x / weight,
            component.y / weight,
            component.plane / weight,
            component.voxels,
            static_cast<int>(footprint.size()),
            component.peak};
}

inline std::vector<VoxelComponent> componentsAbove(Volume volume, double threshold) {
    std::vector<VoxelComponent> components;
    for (int plane = 0; plane < std::ssize(volume); ++plane)
        for (int y = 0; y < volume[0].size.height; ++y)
            for (int x = 0; x < volume[0].size.width; ++x)
                if (volume[plane](x, y).real() > threshold)
                    components.push_back(flood(volume, threshold, {x, y, plane}));
    return components;
}

/// The counts exactly, and the rest to the rounding of single precision.
inline bool agree(const std::vector<VoxelComponent>& found, const std::vector<VoxelComponent>& expected) {
    return std::ranges::equal(found, expected, [](const VoxelComponent& a, const VoxelComponent& b) {
        return a.voxels == b.voxels && a.footprint == b.footprint && std::abs(a.peak / b.peak - 1) < 1e-5 &&
               std::hypot(a.x - b.x, a.y - b.y, a.plane - b.plane) < 1e-4;
    });
}

} // namespace hololoupe::test::plain
