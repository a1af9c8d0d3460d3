#include "core/recipe/depths.h"

#include "core/base/length.h"
#include "core/recipe/scale.h"

#include <cmath>

namespace hololoupe {
namespace {

/// At this depth the whole image is an aperture that resolves only 8 pixels. The bounds put an object's first
/// ring 64 to 100 pixels from it, for small crops and for large sensors.
double usualFarthestDepth(const Optics& optics, Size size) {
    return std::clamp(8 * std::max(size.width, size.height), 4096, 10'000) * optics.pitch() * optics.pitch() /
           optics.mediumWavelength();
}

/// `farthest` is a depth in a plane wave. A complex wave may focus on either side of the hologram.
DepthRange rangeUpTo(const Recipe& recipe, double farthest) {
    const double rounded = std::min(parseNumber(fmt::format("{:.1e}", farthest)), farthestPlane);
    return {recipe.kind().isInline ? 0 : -rounded, recipe.optics.trueDepth(rounded)};
}

} // namespace

double depthOfField(const Optics& optics) {
    if (!optics.canPropagate())
        return 1;
    return std::pow(std::max(2 * optics.pitch(), optics.mediumWavelength()), 2) / optics.mediumWavelength();
}

DepthRange depthRangeOf(const Recipe& recipe, Size size) {
    if (recipe.depthRange)
        return *recipe.depthRange;
    if (!recipe.optics.canPropagate())
        return {0, 1e-3};
    return rangeUpTo(recipe, recipe.propagator == Propagator::Fresnel
                                 ? 32 * criticalDepth(recipe.optics, size)
                                 : usualFarthestDepth(recipe.optics, size));
}

DepthRange widestDepthRange(const Recipe& recipe, Size size) {
    // At this depth the whole image is an aperture that resolves a twelfth of its own width.
    const double blurred = criticalDepth(recipe.optics, size) * std::max(size.width, size.height) / 12;
    const double usual = usualFarthestDepth(recipe.optics, size);
    return rangeUpTo(recipe, std::clamp(blurred, 4 * usual, 16 * usual));
}

std::vector<double> evenDepths(const Recipe& recipe, Size size) {
    const auto [from, to] = depthRangeOf(recipe, size);
    std::vector<double> depths(recipe.planes.value_or(101));
    for (std::size_t plane = 0; plane < depths.size(); ++plane)
        depths[plane] =
            from + (to - from) * static_cast<double>(plane) / static_cast<double>(depths.size() - 1);
    depths.back() = to;
    return depths;
}

std::vector<double> searchDepths(const Optics& optics, DepthRange range, double step) {
    const DepthScale scale(optics, range, 1 / step);
    std::vector<double> depths(std::max(static_cast<int>(std::ceil(scale.length() / step)) + 1, 32));
    for (std::size_t plane = 0; plane < depths.size(); ++plane)
        depths[plane] = scale.depthAt(static_cast<double>(plane) / static_cast<double>(depths.size() - 1));
    depths.front() = range.from;
    depths.back() = range.to;
    return depths;
}

DepthScale::DepthScale(const Optics& optics, DepthRange range, double evenFields)
    : optics_(optics), knee_(evenFields * depthOfField(optics)), start_(stretched(range.from)),
      end_(stretched(range.to)) {}

double DepthScale::stretched(double z) const {
    return std::asinh(optics_.planeWaveDepth(z) / knee_);
}

double DepthScale::fractionAt(double z) const {
    return (stretched(z) - start_) / length();
}

double DepthScale::depthAt(double fraction) const {
    return optics_.trueDepth(knee_ * std::sinh(std::lerp(start_, end_, fraction)));
}

double roundedDepth(const Optics& optics, double z, int digits) {
    const int finer = static_cast<int>(std::lround(std::log10(std::max(optics.sourceMagnification(z), 1.0))));
    return parseLength(formatLength(z, std::min(digits + finer, 12)));
}

std::string depthText(const Optics& optics, double z, int digits) {
    if (optics.known() || !optics.usesStandIns)
        return formatLength(z, digits);
    const std::string rounded = fmt::format("{:.{}g}", z * optics.ringAreaPerDepth(), digits);
    return fmt::format("{:g} px²", numberIn(rounded).value_or(0));
}

DepthRange depthsAround(const Optics& optics, double z) {
    const double middle = optics.planeWaveDepth(z), reach = 0.2 * std::abs(middle) + 8 * depthOfField(optics);
    return {optics.trueDepth(optics.sourceDistance > 0 ? std::max(middle - reach, 0.0) : middle - reach),
            optics.trueDepth(middle + reach)};
}

} // namespace hololoupe
