#include "core/jobs/follow.h"

#include "core/recipe/depths.h"

namespace hololoupe {
namespace {

/// An object may be missed in this many frames in a row, and may change its area by this factor between two.
constexpr int mostMisses = 2;
constexpr double greatestGrowth = 4;

std::optional<Clean> nextOf(const Clean& last, Point expected, Engine& engine, const Recording& recording,
                            Recipe recipe, const Progress& progress) {
    const Size size = recording.frame->size();
    if (!Region::whole(size).contains(static_cast<int>(expected.x), static_cast<int>(expected.y)))
        return std::nullopt;
    recipe.z = last.z;
    recipe.depthRange = depthsAround(recipe.optics, last.z);
    const std::optional<OutlinedObject> object = engine.objectAt(recording, recipe, expected, progress);
    // A disk is wider than its object, and says nothing of its size.
    if (!object ||
        (!last.outline.empty() &&
         std::abs(std::log(areaOf(object->outline) / areaOf(last.outline))) > std::log(greatestGrowth)))
        return std::nullopt;
    Clean next = last;
    next.setOutline(object->outline);
    next.radius = marginAround(object->outline, recipe.optics);
    next.z = roundedDepth(recipe.optics, object->z);
    next.frame = recording.index;
    return next;
}

} // namespace

Followed followObject(Engine& engine, const Subject& subject, const Clean& start, const Progress& progress) {
    const std::vector<int>& frames = subject.frames;
    const auto first = std::ranges::find(frames, start.frame.value_or(frames.front())) - frames.begin();
    if (first == std::ssize(frames))
        throw Error("the clean's frame {} is not among those to go through", start.frame.value_or(0));
    Clean origin = start;
    origin.frame = frames[first];
    origin.series = 1;
    origin = withNewSeries({origin}, subject.recipe.cleans).front();
    Followed followed{.cleans = {origin}};
    FilmPass pass(subject.loader, subject.recipe, frames, subject.badFrames);
    int done = 0;
    for (const int direction : {1, -1}) {
        Clean last = origin;
        Point speed;
        int misses = 0;
        for (auto index = first + direction; index >= 0 && index < std::ssize(frames) && misses <= mostMisses;
             index += direction) {
            progress.report(++done / static_cast<double>(frames.size()));
            const std::optional<Recording> recording = pass.load(frames[index], progress.silent());
            const double steps = misses + 1;
            const Point expected{last.centre.x + steps * speed.x, last.centre.y + steps * speed.y};
            const auto next =
                recording ? nextOf(last, expected, engine, *recording, subject.recipe, progress.silent())
                          : std::nullopt;
            misses = next ? 0 : misses + 1;
            if (!next)
                continue;
            // Half of the last step suits both a steady drift and a random walk.
            speed = {(next->centre.x - last.centre.x) / steps / 2,
                     (next->centre.y - last.centre.y) / steps / 2};
            last = followed.cleans.emplace_back(*next);
        }
    }
    std::ranges::sort(followed.cleans, {}, &Clean::frame);
    followed.warnings = pass.finish();
    if (followed.cleans.size() < frames.size())
        followed.warnings.push_back(
            {"object-lost",
             fmt::format("The object was found in only {} of the {} frames, and stays in the others.",
                         followed.cleans.size(), frames.size())});
    return followed;
}

} // namespace hololoupe
