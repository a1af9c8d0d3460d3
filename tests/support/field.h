// Waves in double precision, and how far apart two of them are.
#pragma once

#include "core/recipe/recording.h"

#include <cmath>
#include <numbers>

namespace hololoupe::test {

using Value = std::complex<double>;

inline constexpr double pi = std::numbers::pi;

struct Field {
    Size size;
    std::vector<Value> values;

    explicit Field(Size fieldSize, Value level = 0) : size(fieldSize), values(fieldSize.area(), level) {}

    explicit Field(const Image& image) : size(image.size()) {
        std::visit([&](const auto& samples) { values.assign(samples.begin(), samples.end()); },
                   image.samples());
    }

    template <class ValueAt>
    static Field of(Size size, ValueAt valueAt) {
        Field field(size);
        for (int y = 0; y < size.height; ++y)
            for (int x = 0; x < size.width; ++x)
                field(x, y) = valueAt(x, y);
        return field;
    }

    Value& operator()(int x, int y) { return values[y * size.width + x]; }
    Value operator()(int x, int y) const { return values[y * size.width + x]; }

    template <class Change>
    Field map(Change change) const {
        return of(size, [&](int x, int y) { return change((*this)(x, y)); });
    }
    Field cropped(Region region) const {
        return of(region.size(), [&](int x, int y) { return (*this)(region.x + x, region.y + y); });
    }
    Field transposed() const {
        return of({size.height, size.width}, [&](int x, int y) { return (*this)(y, x); });
    }
    Field intensity() const {
        return map([](Value value) { return std::norm(value); });
    }

    /// The real parts, as a camera's samples.
    template <class Sample = float>
    std::shared_ptr<const Image> realImage() const {
        std::vector<Sample> samples;
        samples.reserve(values.size());
        for (const Value value : values)
            samples.push_back(static_cast<Sample>(value.real()));
        return std::make_shared<Image>(size, std::move(samples));
    }
    std::shared_ptr<const Image> complexImage() const {
        return std::make_shared<Image>(size, std::vector<std::complex<float>>(values.begin(), values.end()));
    }
};

/// The root of the mean squared difference. Like the measures below, it is NaN if any value is.
inline double rmsDifference(const Field& a, const Field& b) {
    if (a.size != b.size)
        return NAN;
    double sum = 0;
    for (std::size_t index = 0; index < a.values.size(); ++index)
        sum += std::norm(a.values[index] - b.values[index]);
    return std::sqrt(sum / static_cast<double>(a.values.size()));
}

inline double largestDifference(const Field& a, const Field& b) {
    if (std::isnan(rmsDifference(a, b)))
        return NAN;
    double largest = 0;
    for (std::size_t index = 0; index < a.values.size(); ++index)
        largest = std::max(largest, std::norm(a.values[index] - b.values[index]));
    return std::sqrt(largest);
}

inline double relativeError(const Field& found, const Field& expected) {
    return rmsDifference(found, expected) / rmsDifference(expected, Field(expected.size));
}

/// How much of an object's trace a clean leaves: 0 dB is all, and -20 dB a tenth.
inline double residueDb(const Field& cleaned, const Field& withObject, const Field& without) {
    return 20 * std::log10(rmsDifference(cleaned, without) / rmsDifference(withObject, without));
}

} // namespace hololoupe::test
