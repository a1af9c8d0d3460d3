#pragma once

#include "core/base/outline.h"
#include "core/recipe/kinds.h"
#include "core/recipe/optics.h"

#include <functional>
#include <optional>

namespace hololoupe {

/// Of a stroke or an outline.
inline constexpr std::size_t maxCleanPoints = 1000;

/// A disk, a stroke or an outline in the plane `z`, and what to do with the object inside it. Each is one
/// layer.
struct Clean {
    Point centre;
    double z = 0;
    double radius = 0; ///< In pixels. Around an outline, it is the margin.
    CleanKind kind = CleanKind::Remove;
    std::vector<Point> stroke; ///< Where the disk is dragged to from its centre, in turn.
    bool enabled = true;
    std::optional<int> frame; ///< The one frame that it applies to; else all of them.
    Outline outline;          ///< It takes the place of the centre and the stroke.
    bool findsOutline =
        false;            ///< In each frame, it takes whatever object lies at the centre, near its depth.
    bool isAlone = false; ///< The picture shows only the objects of such cleans, in empty light.
    std::optional<int> series; ///< The cleans that follow one object through a film share this number.

    bool appliesTo(int index) const { return enabled && frame.value_or(index) == index; }
    /// The centre and then the stroke, or the outline back to its first corner.
    std::vector<Point> path() const;
    /// To the nearest point of the path. It is 0 inside an outline.
    double distanceTo(Point point) const;
    /// In pixels: the radius, plus that of a disk with the outline's area.
    double extent() const;

    void movePoints(const std::function<Point(Point)>& move);
    void moveBy(double dx, double dy);
    /// Takes as few of the corners as keep its shape, to a tenth of a pixel, and centres the clean on them.
    void setOutline(const Outline& corners);

    bool operator==(const Clean&) const = default;
};

/// In pixels: how far the light of an object reaches beyond its outline, by the blur of the pixels and of the
/// optics.
double marginAround(const Outline& outline, const Optics& optics);

/// Throws an Error that names the first value that makes no sense.
void validate(const Clean& clean);

/// The number that each clean is known by, from 1. Those of one series share theirs.
std::vector<int> layerNumbersOf(const std::vector<Clean>& cleans);

/// Renumbers the series of cleans that are to be added, so that they share none with those that are there.
std::vector<Clean> withNewSeries(std::vector<Clean> added, const std::vector<Clean>& present);

} // namespace hololoupe
