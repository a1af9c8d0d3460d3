// What is drawn over a picture, alike in the window and in a figure.
#pragma once

#include "core/document/results.h"
#include "core/export/figure.h"
#include "core/formats/frame_source.h"

#include <set>

namespace hololoupe {

enum class Annotation { Regions, Objects, Tracks, Cleans, Labels, Time, Depth };
template <>
inline constexpr std::array namesOf<Annotation> = {"regions", "objects", "tracks", "cleans",
                                                   "labels",  "time",    "depth"};

/// These three give 0xRRGGBB. A region's colour goes by its place in the recipe, in plots too.
std::uint32_t colourOfRegion(std::size_t index);
std::uint32_t colourOfTrack(std::optional<int> track);
inline constexpr std::uint32_t colourOfObjects = 0x78eb96;

/// The last stretch of a track up to the frame with this number, in pixels.
std::vector<Point> trailOf(const Track& track, int frame, const Recipe& recipe, Size size);

/// What these annotations draw over one frame.
std::vector<Mark> marksOf(const std::set<Annotation>& annotations, const Recipe& recipe,
                          const Results& results, const SourceInfo& source, int frame);

} // namespace hololoupe
