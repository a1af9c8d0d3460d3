#include "core/model/recipe.h"

#include "core/model/image.h"
#include "core/model/length.h"

#include <cmath>

namespace hololoupe {
namespace {

constexpr double farthestPixel = 4.0 * maxImageSide;

/// Written so that NaN fails.
void requireWithin(std::string_view what, double value, double low, double high, std::string_view unit = "") {
    if (!(value >= low && value <= high))
        throw Error("{0} must lie between {1}{4} and {2}{4}, not {3}{4}", what, low, high, value, unit);
}

void validate(const Optics& optics) {
    if (optics.wavelength != 0)
        requireWithin("the wavelength", optics.wavelength, 1e-13, 1, " m");
    if (optics.pixel != 0)
        requireWithin("the pixel size", optics.pixel, 1e-13, 1, " m");
    if (optics.pixelY != 0)
        requireWithin("the pixel's height", optics.pixelY, 1e-13, 1, " m");
    requireWithin("the magnification", optics.magnification, 1e-4, 1e7);
    requireWithin("the refractive index", optics.index, 0.01, 100);
    if (optics.sourceDistance != 0)
        requireWithin("the source's distance", optics.sourceDistance, 1e-9, farthestPlane, " m");
}

void validate(const Clean& clean) {
    if (clean.stroke.size() > maxStrokePoints)
        throw Error("a stroke of {} points is over the limit of {}", clean.stroke.size(), maxStrokePoints);
    for (const Point& point : clean.path()) {
        requireWithin("a clean's x", point.x, -farthestPixel, farthestPixel);
        requireWithin("a clean's y", point.y, -farthestPixel, farthestPixel);
    }
    requireWithin("a clean's z", clean.z, -farthestPlane, farthestPlane, " m");
    requireWithin("a clean's radius", clean.radius, 0.1, maxImageSide);
    if (clean.frame && *clean.frame < 0)
        throw Error("a clean's frame counts from 0, and cannot be {}", *clean.frame);
}

void validate(const Background& background) {
    if (background.kind == Background::Kind::File && background.file.empty())
        throw Error("the background's file is not named");
    if (background.kind != Background::Kind::File && !background.file.empty())
        throw Error("a background of the kind \"{}\" takes no file", nameOf(background.kind));
    if (background.kind == Background::Kind::Moving)
        requireWithin("the moving background's window", background.window, 2, maxMovingWindow, " frames");
}

void validate(const Region& region, std::string_view name) {
    for (const int corner : {region.x, region.y})
        requireWithin(fmt::format("{}'s corner", name), corner, -maxImageSide, maxImageSide);
    for (const int side : {region.width, region.height})
        requireWithin(fmt::format("{}'s width and height", name), side, 1, maxImageSide);
}

void validate(Frequency frequency, std::string_view name) {
    for (const double part : {frequency.x, frequency.y})
        requireWithin(name, part, -1, 1, " cycles a pixel");
}

void validate(const PhaseShifts& shifts) {
    if (shifts.frames || !shifts.steps.empty())
        requireWithin("the number of phase steps", shifts.setLength(0), 3, maxShiftedFrames);
    if (!shifts.steps.empty() && shifts.setLength(0) != std::ssize(shifts.steps))
        throw Error("{} phase steps do not fit sets of {} frames", shifts.steps.size(), shifts.setLength(0));
    if (!shifts.steps.empty() && std::ranges::max(shifts.steps) - std::ranges::min(shifts.steps) < 7)
        throw Error("the phase steps span under 7 degrees: give them in degrees, not radians");
    for (const double step : shifts.steps)
        requireWithin("a phase step", step, -1e5, 1e5, "°");
}

void validateFringes(const Recipe& recipe) {
    if (const auto& carrier = recipe.sideband.carrier) {
        validate(*carrier, "the carrier");
        if (std::hypot(std::remainder(carrier->x, 1), std::remainder(carrier->y, 1)) < 1e-3)
            throw Error("the carrier cannot lie at frequency 0, where there are no fringes");
    }
    if (recipe.sideband.radius)
        requireWithin("the sideband's radius", *recipe.sideband.radius, 1e-4, 0.5, " cycles a pixel");
    if (recipe.notches.size() > maxNotches)
        throw Error("{} notches are over the limit of {}", recipe.notches.size(), maxNotches);
    for (const FrequencyDisk& notch : recipe.notches) {
        validate(notch.centre, "a notch's frequency");
        requireWithin("a notch's radius", notch.radius, 1e-5, 0.5, " cycles a pixel");
    }
    validate(recipe.shifts);
}

void validatePhase(const Recipe& recipe) {
    requireWithin("the number of twin rounds", recipe.twinRounds, 0, maxTwinRounds);
    if (recipe.flattening.order)
        requireWithin("the order of flattening", *recipe.flattening.order, 0, maxFlatteningOrder);
    for (const Region& region : recipe.flattening.regions)
        validate(region, "a background region");
    requireWithin("the index step", recipe.material.indexStep, -100, 100);
    requireWithin("the refractive increment", recipe.material.increment, 1e-3, 100, " mL/g");
}

void validateSource(const Recipe& recipe) {
    const double source = recipe.optics.sourceDistance;
    if (source == 0)
        return;
    if (recipe.mode != Mode::PointSource)
        throw Error("a source's distance belongs to the mode point-source, not to {}", nameOf(recipe.mode));
    const auto requireInFront = [source](std::string_view what, double z) {
        if (z >= source)
            throw Error("{} of {} is not between the sensor and the source, which is {} from it", what,
                        formatLength(z), formatLength(source));
    };
    requireInFront("a z", recipe.z);
    if (recipe.depthRange)
        requireInFront("a depth range's end", recipe.depthRange->to);
    for (const Clean& clean : recipe.cleans)
        requireInFront("a clean's z", clean.z);
}

void validateInputs(const Recipe& recipe) {
    for (const std::filesystem::path& file : recipe.moreInputs)
        if (file.empty() || recipe.input.empty())
            throw Error("one of the inputs has no name");
}

/// Calls visit(isOpen, value, otherValue) for each setting that can be left open.
template <class Visit>
void forEachOpenSetting(Recipe& recipe, const Recipe& other, Visit visit) {
    LeftOpen& open = recipe.leftOpen;
    visit(open.mode, recipe.mode, other.mode);
    visit(open.channel, recipe.channel, other.channel);
    visit(open.mosaic, recipe.mosaic, other.mosaic);
    visit(open.pedestal, recipe.pedestal, other.pedestal);
    visit(open.flicker, recipe.cancelsFlicker, other.cancelsFlicker);
    visit(open.flattening, recipe.flattening.order, other.flattening.order);
    visit(open.sign, recipe.invertsPhase, other.invertsPhase);
    visit(open.propagator, recipe.propagator, other.propagator);
}

} // namespace

void takeChoices(Recipe& recipe, const Recipe& recognised) {
    forEachOpenSetting(recipe, recognised, [](bool isOpen, auto& value, const auto& chosen) {
        if (isOpen)
            value = chosen;
    });
}

void closeWhatChanged(Recipe& edited, const Recipe& before) {
    forEachOpenSetting(edited, before, [](bool& isOpen, const auto& now, const auto& then) {
        isOpen = isOpen && now == then;
    });
    if (edited.sideband.carrier != before.sideband.carrier && edited.sideband.carrier)
        edited.leftOpen.sign = false;
    if (edited.cleans != before.cleans || edited.crop != before.crop)
        edited.leftOpen.sign = edited.leftOpen.propagator = false;
}

void setMode(Recipe& recipe, Mode mode) {
    recipe.mode = mode;
    recipe.leftOpen.mode = false;
    if (mode != Mode::PointSource)
        recipe.optics.sourceDistance = 0;
}

Recipe frameOnly(const Recipe& recipe) {
    return {.input = recipe.input, .moreInputs = recipe.moreInputs, .channel = recipe.channel};
}

std::vector<int> distinctFrames(const Recipe& recipe, std::vector<int> frames, int inputFrames) {
    const int length = recipe.mode == Mode::PhaseShifting ? recipe.shifts.setLength(inputFrames) : 1;
    if (length <= 1 || frames.size() <= 1)
        return frames;
    frames.erase(std::unique(frames.begin(), frames.end(),
                             [length](int a, int b) { return a / length == b / length; }),
                 frames.end());
    if (frames.size() > 1 && frames.back() / length == inputFrames / length)
        frames.pop_back(); // Its set is not whole.
    return frames;
}

bool canRemoveTwin(const Recipe& recipe) {
    return isInline(recipe.mode) && recipe.propagator == Propagator::Angular;
}

CleanKind defaultCleanKind(Mode mode) {
    return isInline(mode) ? CleanKind::Remove : CleanKind::Fill;
}

std::vector<Point> Clean::path() const {
    std::vector<Point> points{centre};
    points.insert(points.end(), stroke.begin(), stroke.end());
    return points;
}

double Clean::distanceTo(Point point) const {
    double nearest = std::hypot(point.x - centre.x, point.y - centre.y);
    Point from = centre;
    for (const Point& to : stroke) {
        const double dx = to.x - from.x, dy = to.y - from.y, offsetX = point.x - from.x,
                     offsetY = point.y - from.y;
        const double share =
            std::clamp((offsetX * dx + offsetY * dy) / std::max(dx * dx + dy * dy, 1e-12), 0.0, 1.0);
        nearest = std::min(nearest, std::hypot(offsetX - share * dx, offsetY - share * dy));
        from = to;
    }
    return nearest;
}

void Clean::moveBy(double dx, double dy) {
    centre = {centre.x + dx, centre.y + dy};
    for (Point& point : stroke)
        point = {point.x + dx, point.y + dy};
}

Region regionOf(const Recipe& recipe, Size size) {
    const Region region = recipe.crop.value_or(Region::whole(size)).intersected(Region::whole(size));
    if (recipe.crop && region.empty())
        throw Error("the crop lies outside the image of {} x {} pixels", size.width, size.height);
    return region;
}

Point slicePointOf(const Recipe& recipe, Size size) {
    const Region region = regionOf(recipe, size);
    const Point point = recipe.slicePoint.value_or(
        Point{region.x + (region.width - 1) / 2.0, region.y + (region.height - 1) / 2.0});
    return {std::clamp<double>(std::round(point.x), region.x, region.x + region.width - 1),
            std::clamp<double>(std::round(point.y), region.y, region.y + region.height - 1)};
}

bool needsOptics(const Recipe& recipe, View view) {
    if (sweepsDepth(view) || (view != View::Raw && !recipe.cleans.empty()))
        return true;
    // Fringes give the wave at the sensor whatever the optics are.
    const bool showsSensor =
        recipe.z == 0 && (recipe.mode == Mode::OffAxis || recipe.mode == Mode::PhaseShifting);
    return dependsOnDepth(view) && (!showsSensor || (isUnwrapped(view) && view != View::Unwrapped));
}

void validate(const Recipe& recipe) {
    validateInputs(recipe);
    validate(recipe.background);
    validate(recipe.optics);
    requireWithin("the pedestal", recipe.pedestal, 0, 1e30);
    requireWithin("z", recipe.z, -farthestPlane, farthestPlane, " m");
    if (const auto& range = recipe.depthRange) {
        requireWithin("the depth range's start", range->from, -farthestPlane, farthestPlane, " m");
        requireWithin("the depth range's end", range->to, -farthestPlane, farthestPlane, " m");
        if (range->to <= range->from)
            throw Error("the depth range must end beyond its start, not run from {} to {}",
                        formatLength(range->from), formatLength(range->to));
    }
    if (recipe.planes)
        requireWithin("the number of planes", *recipe.planes, 2, maxPlanes);
    if (recipe.crop)
        validate(*recipe.crop, "the crop");
    if (recipe.band) {
        requireWithin("the band's low end", recipe.band->low, 0, 1e9);
        requireWithin("the band's high end", recipe.band->high, recipe.band->low, 1e9);
    }
    if (recipe.cleans.size() > maxCleans)
        throw Error("{} cleans are over the limit of {}", recipe.cleans.size(), maxCleans);
    for (const Clean& clean : recipe.cleans)
        validate(clean);
    validateFringes(recipe);
    validatePhase(recipe);
    validateSource(recipe);
}

} // namespace hololoupe
