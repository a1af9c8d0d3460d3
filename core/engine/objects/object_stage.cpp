#include "core/engine/objects/object_stage.h"

#include "core/engine/objects/phase_objects.h"
#include "core/engine/objects/placing.h"
#include "core/engine/objects/sensor_speck.h"
#include "core/recipe/depths.h"
#include "core/recipe/scale.h"
#include "kernels/api/launch.h"

namespace hololoupe {
namespace {

/// A frame with a shorter side than this holds nothing that could be outlined.
constexpr int leastFrameSide = 24;
/// In the frame's pixels: a click looks at the part of the hologram that lies this near to it.
constexpr int clickReach = 1024;
/// In a level's pixels: a click takes out the objects that lie this near to it, to see its own clearly.
constexpr int neighbourReach = 30, crowdReach = 120;
/// Objects leave a quiet background if the amplitude ripples by less than this, and they cover less than this
/// share.
constexpr double mostQuietRipple = 0.11, mostCoveredShare = 0.35;

/// In a plane wave. An object and its twin make the same in-line hologram, so only its longer side is
/// searched.
DepthRange searchedRange(const Recipe& recipe, DepthRange range) {
    range = {recipe.optics.planeWaveDepth(range.from), recipe.optics.planeWaveDepth(range.to)};
    if (!recipe.kind().isInline || range.from >= 0 || range.to <= 0)
        return range;
    return range.to >= -range.from ? DepthRange{0, range.to} : DepthRange{range.from, 0};
}

/// The same region for all clicks in one tile, so that they share a search.
Region regionAround(Point place, Size size) {
    const auto startOf = [](double at) { return static_cast<int>(at) / (clickReach / 2) * (clickReach / 2); };
    const Region whole = Region::whole(size);
    return size.area() <= std::size_t{4} * clickReach * clickReach
               ? whole
               : Region{startOf(place.x), startOf(place.y), clickReach / 2, clickReach / 2}
                     .grown(3 * clickReach / 4)
                     .intersected(whole);
}

bool isCleaned(const OutlinedObject& object, const Recipe& recipe) {
    return std::ranges::any_of(
        recipe.cleans, [&](const Clean& clean) { return liesInClean(object, clean, recipe.optics, 4); });
}

/// Among the objects whose outlines come this near to a pixel, the one that is centred best on it.
std::optional<OutlinedObject> bestAimedAt(const std::vector<OutlinedObject>& objects, Point pixel,
                                          const std::function<double(const OutlinedObject&)>& reachOf) {
    const OutlinedObject* best = nullptr;
    double least = HUGE_VAL;
    for (const OutlinedObject& object : objects) {
        const double away = distanceToArea(object.outline, pixel);
        const double miss = 10 * std::max(away - 2, 0.0) + Line{centreOf(object.outline), pixel}.length();
        if (away <= reachOf(object) && miss < least) {
            least = miss;
            best = &object;
        }
    }
    return best ? std::optional(*best) : std::nullopt;
}

} // namespace

bool liesInClean(const OutlinedObject& object, const Clean& clean, const Optics& optics, double mostBlur) {
    return clean.distanceTo(centreOf(object.outline)) < clean.radius &&
           optics.ringReachIn(object.z, clean.z, 0.2) < mostBlur * clean.extent();
}

bool ObjectStage::startOn(Region region, const Wave& wave, const Recipe& recipe) {
    // A fill leaves an imaginary part in an in-line hologram, which no camera recorded.
    const Wave part{&part_, region.size(), wave.isComplex && !recipe.kind().isInline};
    run<math::project>(device_, part.size,
                       math::ProjectArgs{wave.size.width, region.x, region.y, region.width, wave.isComplex,
                                         part.isComplex ? math::ProjectField : math::ProjectReal},
                       *wave.values, part_.reserve(device_, part.floatCount()));
    if (part.isComplex)
        flattener_.subtract(flattener_.fit(part, 2).surface, part.size, part_);
    Buffer<math::Tally> light;
    reduce<math::tallyLighting>(device_, part.size, {light.reserve(device_, 1)},
                                math::LightingArgs{.stride = region.width, .isComplex = part.isComplex},
                                part_);
    const math::Tally sums = light.download(device_, 1).front();
    if (!recipe.kind().isInline &&
        !(sums.first > std::sqrt(sums.weight * static_cast<double>(part.size.area())) / 3))
        return false;
    search_.start(part, recipe.optics);
    return true;
}

ObjectStage::MeasuredPlane ObjectStage::planeOf(const Wave& wave, const Recipe& recipe,
                                                const Progress& progress) {
    const Region region = planeRegionOf(recipe, wave.size);
    Propagation& propagation = recipe.propagator == Propagator::Fresnel ? *fresnel_ : *angular_;
    const PreparedWave prepared = propagation.prepare(wave, recipe, recipe.z);
    Flattening flattening = recipe.flattening;
    flattening.order = flattening.order.value_or(2);
    for (Region& background : flattening.regions)
        background = {background.x - region.x, background.y - region.y, background.width, background.height};
    const Wave plane = phase_.flattened(
        {prepared.stamp, region.size(), recipe.optics, {}, recipe.z}, flattening, [&](Memory& target) {
            propagation.toPlane(prepared, recipe.optics, {}, recipe.z, region, math::ProjectField, target);
        });
    phase_.showUnwrapped(recipe.unwrapping, 1, Region::whole(region.size()),
                         part_.reserve(device_, region.size().area()), progress);
    Raster<float> phase(region);
    phase.values = part_.download(device_, phase.values.size());
    WavePatch field(region);
    (**plane.values).read(0, field.values.size() * sizeof(math::Complex), field.values.data());
    return {std::move(field), std::move(phase)};
}

std::optional<std::vector<OutlinedObject>> ObjectStage::clearObjects(const Wave& wave, const Recipe& recipe,
                                                                     const Progress& progress) {
    if (recipe.kind().isInline || !wave.isComplex)
        return std::nullopt;
    const MeasuredPlane plane = planeOf(wave, recipe, progress);
    return clearObjectsIn(plane.field, plane.phase, recipe.z);
}

void ObjectStage::weigh(std::span<OutlinedObject> objects, const Wave& wave, Recipe recipe,
                        const Progress& progress) {
    std::map<double, std::vector<OutlinedObject*>> byDepth;
    for (OutlinedObject& object : objects)
        byDepth[object.z].push_back(&object);
    for (const auto& [z, members] : byDepth) {
        std::vector<Outline> outlines(members.size());
        std::ranges::transform(members, outlines.begin(), &OutlinedObject::outline);
        recipe.z = z;
        const MeasuredPlane plane = planeOf(wave, recipe, progress);
        for (std::size_t index = 0;
             OutlinedObject & weighed : clearObjectsWithin(outlines, plane.field, plane.phase, z)) {
            weighed.outline = std::move(outlines[index]);
            *members[index++] = std::move(weighed);
        }
    }
}

std::shared_ptr<const FoundObjects> ObjectStage::within(Region region, const Wave& wave, const Recipe& recipe,
                                                        const Progress& progress) {
    const DepthRange range = depthRangeOf(recipe, wave.size);
    const Key key{wave.stamp,
                  region,
                  {.optics = recipe.optics,
                   .mode = recipe.mode,
                   .propagator = recipe.propagator,
                   .pad = recipe.pad,
                   .z = recipe.kind().isInline ? 0 : recipe.z,
                   .depthRange = range,
                   .flattening = recipe.flattening,
                   .unwrapping = recipe.unwrapping}};
    for (const auto& [known, found] : recent_)
        if (known == key)
            return found;

    const auto found = std::make_shared<FoundObjects>();
    if (std::min(region.width, region.height) < leastFrameSide)
        return found;
    if (auto clear = clearObjects(wave, recipe, progress.silent())) {
        *found = {.objects = std::move(*clear), .lieInOnePlane = true};
    } else if (recipe.propagator == Propagator::Fresnel || !startOn(region, wave, recipe)) {
        throw NoBackground(
            "objects are outlined against an even light behind them, which a dark field or the "
            "speckle of a Fresnel hologram lacks");
    } else {
        const BodySearch::Found bodies =
            search_.run({Region::whole(region.size())}, searchedRange(recipe, range), progress);
        double covered = 0;
        for (const Body& body : bodies.bodies) {
            found->objects.push_back(objectOf(body, region, recipe, {recipe, wave.size}));
            covered += areaOf(body.outline) / static_cast<double>(region.size().area());
        }
        found->leavesMuch = bodies.unexplained > mostQuietRipple;
        found->areAllThereIs =
            covered > 0 && covered < mostCoveredShare && !found->leavesMuch && !bodies.isCutShort;
        found->isCutShort = bodies.isCutShort;
    }
    constexpr std::size_t resultsKept = 3;
    recent_.emplace_front(key, found);
    recent_.resize(std::min(recent_.size(), resultsKept));
    return found;
}

std::shared_ptr<const FoundObjects> ObjectStage::all(const Wave& wave, const Recipe& recipe,
                                                     const Progress& progress) {
    return within(Region::whole(wave.size), wave, recipe, progress);
}

std::optional<OutlinedObject> ObjectStage::speckAt(const Wave& wave, const Recipe& recipe, Point pixel) {
    const SphereMap map(recipe, wave.size);
    Raster<float> patch(
        boundsOf({map.toWave(pixel)}).grown(sensorSpeckReach).intersected(Region::whole(wave.size)));
    const auto [left, top, width, height] = patch.region;
    run<math::project>(
        device_, {width, height},
        math::ProjectArgs{wave.size.width, left, top, width, wave.isComplex, math::ProjectReal}, *wave.values,
        part_.reserve(device_, patch.values.size()));
    patch.values = part_.download(device_, patch.values.size());
    std::optional<OutlinedObject> speck = speckOnSensor(patch, map.toWave(pixel));
    return speck ? std::optional(inPicture(std::move(*speck), map)) : std::nullopt;
}

std::optional<OutlinedObject> ObjectStage::at(const Wave& wave, const Wave& uncleaned, const Recipe& recipe,
                                              Point pixel, const Progress& progress) {
    if (std::min(wave.size.width, wave.size.height) < leastFrameSide)
        return std::nullopt;
    const auto onIt = [](const OutlinedObject&) { return 5.0; };
    if (const auto clear = clearObjects(wave, recipe, progress.silent()))
        if (std::optional<OutlinedObject> cell = bestAimedAt(*clear, pixel, onIt))
            return cell;
    const SphereMap map(recipe, wave.size);
    const Point place = map.toWave(pixel);
    const Region region = regionAround(place, wave.size);
    const Point aim{place.x - region.x, place.y - region.y};
    if (recipe.propagator == Propagator::Fresnel || !startOn(region, wave, recipe))
        return std::nullopt;
    const Levels levels = search_.levels();
    const DepthRange usual = searchedRange(recipe, depthRangeOf(recipe, wave.size));
    // The shadow of a large object is wide. The faint rings of far dust are only meant by a click in their
    // middle.
    const auto onItsRings = [&](const OutlinedObject& object) {
        const double z = recipe.optics.planeWaveDepth(object.z), ring = levels.firstRing(z);
        const double rings = z > usual.to ? 0.4 : areaOf(object.outline) > 0.5 * ring * ring ? 2.5 : 1;
        return std::max(rings * ring, 16.0);
    };

    std::vector<OutlinedObject> objects;
    if (search_.hasShadowAt(aim)) {
        objects = within(region, uncleaned, recipe, progress.part(0, 0.8))->objects;
        std::erase_if(objects, [&](const OutlinedObject& object) { return isCleaned(object, recipe); });
        // A clear rim lies outside the outline, and could pass for a speck of its own.
        const auto onItsRim = [](const OutlinedObject& object) {
            return 5 + 0.15 * std::sqrt(areaOf(object.outline));
        };
        if (std::optional<OutlinedObject> large = bestAimedAt(objects, pixel, onItsRim))
            return large;
        startOn(region, wave, recipe);
    }
    const auto addThoseIn = [&](DepthRange range, int reach, std::optional<Point> faint) {
        for (const Body& body : search_.run({boundsOf({aim}), reach}, range, progress.silent(), faint).bodies)
            objects.push_back(objectOf(body, region, recipe, map));
    };
    addThoseIn(usual, neighbourReach, aim);
    std::optional<OutlinedObject> found = bestAimedAt(objects, pixel, onIt);
    // A dark fringe of an object close by could pass for a speck on the sensor.
    const std::optional<OutlinedObject> rival = found ? found : bestAimedAt(objects, pixel, onItsRings);
    if (std::optional<OutlinedObject> speck =
            recipe.kind().isInline ? speckAt(wave, recipe, pixel) : std::nullopt;
        speck && (!rival || rival->strength < (found ? 0.5 : 2) * speck->strength))
        return speck;
    // In a crowd, a faint object shows only once the rings of many others are gone.
    if (!found && !objects.empty()) {
        addThoseIn(usual, crowdReach, aim);
        found = bestAimedAt(objects, pixel, onIt);
    }
    // Dust on a lens or a window lies far beyond the sample, and its rings are wide.
    if (!found && !recipe.depthRange && recipe.kind().isInline)
        addThoseIn({usual.to, searchedRange(recipe, widestDepthRange(recipe, wave.size)).to}, neighbourReach,
                   {});
    return found ? found : bestAimedAt(objects, pixel, onItsRings);
}

} // namespace hololoupe
