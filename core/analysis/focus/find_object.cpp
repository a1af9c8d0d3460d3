#include "core/analysis/focus/focus_edge_scores.h"
#include "core/analysis/focus/focus_judge.h"
#include "core/analysis/focus/outline.h"

#include <cmath>

namespace hololoupe {
namespace {

/// In pixels around the click. The widest is for a click inside a large object, far from its edges.
constexpr std::array<double, 4> searchRadii = {16, 28, 48, 88};
/// The patch doubles while the object is cut by it, up to this many times its size.
constexpr int largestGrowth = 4;
/// A peak this prominent ends the search, so that a weak object is not lost to a strong neighbour.
constexpr double clearProminence = 2;
/// Fringes that merely cross a disk change more slowly with depth than this.
constexpr double leastProminence = 1.2;
/// Gaussian noise reaches this many times its median squared slope less than once in 10^9 pixels.
constexpr double leastEdgeContrast = 15;
/// A step of 1% of the lighting, for recordings that have no noise to compare with.
constexpr double leastSquaredSlope = 1e-4;
/// An edge that is joined to something much stronger is only one of its fringes.
constexpr double leastStrength = 0.35;
/// In pixels. A larger object is seldom flat, and its sharpest edge may lie well off its middle plane.
constexpr double largestFlatRadius = 24;

/// Where in a disk's curve something comes to a focus.
struct Sighting {
    Disk disk;
    std::vector<double> curve;
    std::size_t plane = 0;
    double prominence = 0;
};

Sighting sightingIn(const DepthSearch& search, const Disk& disk, const std::vector<double>& curve) {
    const std::size_t plane = std::ranges::max(search.peaksOf(curve), {}, [&](std::size_t peak) {
        return curve[peak] * (1 - 1 / std::max(search.prominenceOf(curve, peak), 1.0));
    });
    return {disk, curve, plane, search.prominenceOf(curve, plane)};
}

bool standsOut(const Edge& edge) {
    return edge.squaredSlope > std::max(leastEdgeContrast * edge.usualSquaredSlope, leastSquaredSlope);
}

/// A real object has a halo beyond its outline: the blur of the pixels, and that of the light itself.
double cleanRadiusFor(const Disk& outline, const Optics& optics) {
    return 1.1 * outline.radius + 4 + 1.6 * optics.mediumWavelength() / optics.pitch();
}

class ObjectSearch {
public:
    ObjectSearch(Engine& engine, const Recording& recording, const Recipe& recipe, Point click,
                 const Progress& progress)
        : engine_(engine), recording_(recording), recipe_(recipe), progress_(progress),
          wave_(engine.cleanedWave(recording, recipe, progress.silent())),
          search_(recipe, wave_), surroundings_{click, searchRadii.back()}, window_(windowOn(surroundings_)) {
    }

    std::optional<FoundObject> run() {
        const Region near = surroundings_.box().intersected(Region::whole(wave_.size));
        if (const auto clear =
                focusOnClearObject({engine_.device(), wave_, recipe_, near}, progress_.silent()))
            return objectIn(focusFrom(*clear, recipe_, wave_.size));
        if (std::optional<FoundObject> found = byRings();
            found || recipe_.kind().isInline || !wave_.isComplex)
            return found;
        // A complex wave need have no rings: it may be of a chart or a tissue, which only a region can focus.
        const Focus focus =
            findFocus(engine_, recording_, recipe_, near, FocusMetric::Auto, progress_.silent());
        const bool showsEdge = standsOut(sharpestEdge(window_.patchAt(focus.z), surroundings_));
        return showsEdge && !focus.atEdge ? std::optional(objectIn(focus)) : std::nullopt;
    }

private:
    FoundObject objectIn(const Focus& focus) {
        const Disk outline = wholeOutline(focus.z, {surroundings_.centre, searchRadii[1]}).disk;
        return {outline.centre, cleanRadiusFor(outline, recipe_.optics), focus};
    }

    std::optional<FoundObject> byRings() {
        for (const Sighting& sighting : sightings()) {
            const Patch patch = window_.patchAt(search_.depths()[sighting.plane]);
            const Edge edge = sharpestEdge(patch, sighting.disk);
            if (standsOut(edge))
                return closeInOn(sighting, outlineAt(patch, edge.place, wave_.size).disk);
        }
        return std::nullopt;
    }

    FocusWindow windowOn(const Disk& disk) const {
        return {engine_.device(), wave_, recipe_, disk.box().intersected(Region::whole(wave_.size))};
    }

    /// The likeliest first: the smallest disk with a clear peak, or else the most prominent. The widest disk
    /// is the last resort.
    std::vector<Sighting> sightings() {
        std::array<Disk, searchRadii.size()> disks;
        std::ranges::transform(searchRadii, disks.begin(), [&](double radius) {
            return Disk{surroundings_.centre, radius};
        });
        const auto curves = window_.sweepEdges(search_.depths(), disks, progress_.part(0, 0.6));
        std::vector<Sighting> all;
        for (std::size_t index = 0; index < disks.size(); ++index)
            all.push_back(sightingIn(search_, disks[index], curves[index]));
        std::ranges::stable_sort(all.begin(), all.end() - 1, std::greater(), [](const Sighting& sighting) {
            return std::min(sighting.prominence, clearProminence);
        });
        std::erase_if(all, [](const Sighting& sighting) { return sighting.prominence < leastProminence; });
        return all;
    }

    /// The disk may have caught only the cone of light beside the focus, so this looks again at the blob.
    std::optional<FoundObject> closeInOn(const Sighting& sighting, const Disk& blob) {
        const Disk around{blob.centre, blob.radius + 4};
        const double z = blob.radius > largestFlatRadius ? depthOfBody(sighting.plane, around)
                                                         : depthOfEdge(sighting.plane, around);
        if (!search_.canHoldObject(z))
            return std::nullopt;
        const Outline outline = wholeOutline(z, around);
        if (outline.disk.radius > surroundings_.radius)
            return largeObject(around);
        const double radius = cleanRadiusFor(outline.disk, recipe_.optics);
        // The object must reach the disk that saw it. From far away, the click must lie on its first rings.
        const double rings =
            2 * std::sqrt(recipe_.optics.mediumWavelength() * std::abs(recipe_.optics.planeWaveDepth(z))) /
            recipe_.optics.pitch();
        const double reach = sighting.disk.radius < surroundings_.radius ? sighting.disk.radius : rings;
        const bool isMeant = Disk{outline.disk.centre, radius + reach}.contains(surroundings_.centre);
        if (!isMeant || outline.strength < leastStrength)
            return std::nullopt;
        const double score = window_.sweepEdges({&z, 1}, {&sighting.disk, 1}, progress_.silent())[0][0];
        // The edge stands out from the noise, so its focus is clear even where its peak is low.
        const double significance =
            std::max(std::log(sighting.prominence) / edgeNoise.least, clearSignificance);
        return FoundObject{
            outline.disk.centre, radius,
            focusFrom(search_.candidateAt({z, score}, sighting.curve, significance), recipe_, wave_.size)};
    }

    /// What fills the surroundings may be a large object, or only fringes of one that lies much deeper. A
    /// wider region over the whole range tells.
    FoundObject largeObject(const Disk& around) {
        const Region region = Disk{surroundings_.centre, 2 * surroundings_.radius}.box();
        const Focus focus =
            findFocus(engine_, recording_, recipe_, region.intersected(Region::whole(wave_.size)),
                      FocusMetric::Auto, progress_.silent());
        const Disk outline = wholeOutline(focus.z, around).disk;
        return {outline.centre, cleanRadiusFor(outline, recipe_.optics), focus};
    }

    double depthOfEdge(std::size_t roughPlane, const Disk& around) {
        const auto scorer = [&](std::span<const double> depths, const Progress& part) {
            return window_.sweepEdges(depths, {&around, 1}, part).front();
        };
        const auto [first, end] = search_.planesAround(roughPlane);
        const std::vector<double> nearby =
            scorer(std::span(search_.depths()).subspan(first, end - first), progress_.part(0.6, 0.8));
        const std::size_t plane = first + (std::ranges::max_element(nearby) - nearby.begin());
        return search_.refine({&plane, 1}, scorer, progress_.part(0.8, 1)).z;
    }

    /// As for a region, but close to the click and to the first depth, which keeps other objects out.
    double depthOfBody(std::size_t roughPlane, const Disk& around) const {
        const std::vector<double>& depths = search_.depths();
        const auto [first, end] = search_.planesAround(roughPlane);
        const Optics& optics = recipe_.optics;
        const double z = optics.planeWaveDepth(depths[roughPlane]), nearer = optics.trueDepth(0.6 * z),
                     deeper = optics.trueDepth(1.6 * z);
        Recipe nearby = recipe_;
        nearby.planes.reset();
        nearby.depthRange = {std::max(std::min({depths[first], nearer, deeper}), depths.front()),
                             std::min(std::max({depths[end - 1], nearer, deeper}), depths.back())};
        return findFocus(engine_, recording_, nearby, around.box().intersected(surroundings_.box()),
                         FocusMetric::Auto, progress_.part(0.6, 1))
            .z;
    }

    Outline wholeOutline(double z, const Disk& around) {
        const Patch patch = window_.patchAt(z);
        const Point edge = sharpestEdge(patch, around).place;
        Outline outline = outlineAt(patch, edge, wave_.size);
        for (int growth = 2; outline.isCut && growth <= largestGrowth; growth *= 2) {
            progress_.report(1);
            FocusWindow wider = windowOn({outline.disk.centre, growth * surroundings_.radius});
            outline = outlineAt(wider.patchAt(z), edge, wave_.size);
        }
        return outline;
    }

    Engine& engine_;
    const Recording& recording_;
    const Recipe& recipe_;
    const Progress& progress_;
    Wave wave_;
    DepthSearch search_;
    Disk surroundings_; ///< Of the click.
    FocusWindow window_;
};

} // namespace

std::optional<FoundObject> findObject(Engine& engine, const Recording& recording, const Recipe& recipe,
                                      Point near, const Progress& progress) {
    const Size size = recording.frame->size();
    if (!(near.x >= -0.5 && near.y >= -0.5 && near.x <= size.width - 0.5 && near.y <= size.height - 0.5))
        throw Error("({}, {}) lies outside the image of {} x {} pixels", near.x, near.y, size.width,
                    size.height);
    // A click points at the picture that is shown, so the search keeps that picture's sign and propagator.
    Recipe shown = recipe;
    shown.leftOpen = {};
    if (recipe.propagator == Propagator::Fresnel) {
        // Speckle has no rings and no outline to follow, so this is the patch around the point.
        const Region patch = Disk{near, searchRadii.back()}.box();
        return FoundObject{near, searchRadii.front(),
                           findFocus(engine, recording, shown, patch, FocusMetric::Auto, progress)};
    }
    return ObjectSearch(engine, recording, shown, near, progress).run();
}

} // namespace hololoupe
