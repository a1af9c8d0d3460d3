#pragma once

#include "core/analysis/focus/focus_candidate.h"

#include <span>

namespace hololoupe {

/// Within this many depths of field of an in-line hologram, its own fringes and noise are sharp.
inline constexpr double clutteredFields = 6;

/// Which planes a search looks at, and which of their scores it believes. It knows nothing of pixels.
class DepthSearch {
public:
    /// Scores a batch of depths.
    using Scorer = std::function<std::vector<double>(std::span<const double>, const Progress&)>;

    DepthSearch(const Recipe& recipe, const Wave& wave);
    /// Takes two depths or more, in rising order.
    DepthSearch(const Recipe& recipe, const Wave& wave, std::vector<double> depths);

    /// The depths of the first sweep, in rising order. A curve has one score for each.
    const std::vector<double>& depths() const { return depths_; }

    /// The signed distance of a plane from the hologram, in depths of field.
    double inFields(double z) const;

    /// A real wave is as sharp at -z as at z. Where the range holds both, the negative one is the twin.
    bool isTwin(double z) const;

    /// False close to the hologram, where its fringes are sharp, and among the twin images.
    bool canHoldObject(double z) const;

    /// The planes at which a curve has a maximum that may be an object, highest first. Never empty.
    std::vector<std::size_t> peaksOf(std::span<const double> curve) const;

    /// The planes within a quarter of this one's depth, and its neighbours at least: [first, end).
    std::pair<std::size_t, std::size_t> planesAround(std::size_t plane) const;

    /// How many times higher a peak is than the higher of the valleys beside it.
    double prominenceOf(std::span<const double> curve, std::size_t peak) const;

    /// The best depth near some of the planes, to a sixteenth of their spacing, in two batches.
    FocusScore refine(std::span<const std::size_t> planes, const Scorer& scorer,
                      const Progress& progress) const;

    /// Puts the best depth into its curve.
    FocusCandidate candidateAt(FocusScore best, std::span<const double> curve, double significance) const;

private:
    std::vector<double> depths_;
    Optics optics_;
    double depthOfField_;
    double nearest_ = 0;
    bool isMirrored_;
};

} // namespace hololoupe
