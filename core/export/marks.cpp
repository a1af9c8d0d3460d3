#include "core/export/marks.h"

#include "core/recipe/scale.h"

namespace hololoupe {
namespace {

Mark ringAround(Point centre, double radius, std::uint32_t colour) {
    return {Mark::Shape::Ellipse,
            {{centre.x - radius, centre.y - radius}, {centre.x + radius, centre.y + radius}},
            colour};
}

void addRegionMarks(std::vector<Mark>& marks, const std::vector<Roi>& regions) {
    for (std::size_t index = 0; const Roi& region : regions) {
        const bool isEllipse = region.shape == Roi::Shape::Ellipse;
        marks.push_back({isEllipse         ? Mark::Shape::Ellipse
                         : region.isLine() ? Mark::Shape::Path
                                           : Mark::Shape::Area,
                         isEllipse ? region.points : region.outline(), colourOfRegion(index++), region.name});
    }
}

void addObjectMarks(std::vector<Mark>& marks, const ObjectSet& set, int frame) {
    for (const int row : set.passing())
        if (const MeasuredObject& object = set.objects[row]; object.frame == frame)
            marks.push_back(
                {Mark::Shape::Area, object.outline, colourOfObjects, std::to_string(object.number)});
}

void addTrackMarks(std::vector<Mark>& marks, const ParticleSet& particles, int frame, const Recipe& recipe,
                   Size size) {
    constexpr double margin = 5;
    for (const Detection& detection : particles.detectionsIn(frame)) {
        const std::uint32_t colour = colourOfTrack(detection.track);
        if (const Track* track = particles.trackOf(detection))
            marks.push_back({Mark::Shape::Path, trailOf(*track, frame, recipe, size), colour});
        const Clean disk = diskOf(recipe, size, detection);
        marks.push_back(ringAround(disk.centre, disk.radius + margin, colour));
    }
}

void addCleanMarks(std::vector<Mark>& marks, const std::vector<Clean>& cleans, int frame) {
    constexpr std::uint32_t white = 0xffffff;
    for (const Clean& clean : cleans)
        if (clean.appliesTo(frame))
            marks.push_back(!clean.outline.empty()  ? Mark{Mark::Shape::Area, clean.outline, white}
                            : !clean.stroke.empty() ? Mark{Mark::Shape::Path, clean.path(), white}
                                                    : ringAround(clean.centre, clean.radius, white));
}

} // namespace

std::uint32_t colourOfRegion(std::size_t index) {
    // These are Okabe and Ito's, which people with any kind of colour vision can tell apart.
    constexpr std::array<std::uint32_t, 7> colours = {0xe69f00, 0x56b4e9, 0x009e73, 0xcc79a7,
                                                      0xd55e00, 0xf0e442, 0x0072b2};
    return colours[index % colours.size()];
}

std::uint32_t colourOfTrack(std::optional<int> track) {
    if (!track)
        return 0x6ef08c;
    // Steps of the golden angle keep the hues of neighbouring numbers apart.
    constexpr double brightest = 245, darkest = 82;
    const double sixths = std::fmod(*track * 137.508, 360) / 60;
    std::uint32_t colour = 0;
    for (const double offset : {5, 3, 1}) {
        const double turn = std::fmod(offset + sixths, 6);
        colour = colour << 8 |
                 std::lround(std::lerp(brightest, darkest, std::clamp(std::min(turn, 4 - turn), 0.0, 1.0)));
    }
    return colour;
}

std::vector<Point> trailOf(const Track& track, int frame, const Recipe& recipe, Size size) {
    constexpr int trailFrames = 50;
    std::vector<Point> trail;
    for (auto point = std::ranges::lower_bound(track.points, frame - trailFrames, {}, &Detection::frame);
         point != track.points.end() && point->frame <= frame; ++point)
        trail.push_back(diskOf(recipe, size, *point).centre);
    return trail;
}

std::vector<Mark> marksOf(const std::set<Annotation>& annotations, const Recipe& recipe,
                          const Results& results, const SourceInfo& source, int frame) {
    std::vector<Mark> marks;
    if (annotations.contains(Annotation::Cleans))
        addCleanMarks(marks, recipe.cleans, frame);
    if (annotations.contains(Annotation::Objects))
        addObjectMarks(marks, results.objects, source.numbers.numberOf(frame));
    if (annotations.contains(Annotation::Tracks))
        addTrackMarks(marks, results.particles, source.numbers.numberOf(frame), recipe, source.size);
    if (annotations.contains(Annotation::Regions))
        addRegionMarks(marks, recipe.regions);
    if (!annotations.contains(Annotation::Labels))
        std::ranges::for_each(marks, [](Mark& mark) { mark.label.clear(); });
    return marks;
}

} // namespace hololoupe
