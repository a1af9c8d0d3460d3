// The arrays and the axes of a file, among which the user chooses.
#pragma once

#include "core/base/error.h"
#include "core/recipe/reading.h"

#include <vector>

namespace hololoupe {

inline constexpr const char *timeAxis = "time", *depthAxis = "z", *channelAxis = "channel",
                            *positionAxis = "position";

/// An axis of a stack beside its rows and columns. One that the file does not name is "axis0" or the like.
struct Axis {
    std::string name;
    int length = 1;
    int first = 0; ///< It is not 0 in a file that holds a later part of an acquisition.

    bool holds(int place) const { return place >= first && place - first < length; }
    /// False for channels, positions and all else that must never pass for a film.
    bool mayBeFrames() const { return name == timeAxis || name == depthAxis || name.starts_with("axis"); }
};

struct ArraySummary {
    std::string name;
    std::string description; ///< "100 x 1024 x 1280, uint16", as the program that wrote it shows it.
};

struct FileParts {
    std::vector<ArraySummary> arrays; ///< Those that are images.
    std::vector<Axis> axes;           ///< Of the chosen array, the slowest first.
    bool isOneOfSet = false;          ///< Other files may hold other places of these axes.
};

/// A file that cannot be read until the user has said how.
class Unsettled : public Error {
public:
    enum class Topic { Array, Axes, Layout };
    using Spell = std::string (*)(std::string_view setting);

    /// `cause` is the start of the message, which then lists the choices.
    Unsettled(Topic about, FileParts among, std::string why);

    /// `spell` turns a setting's name into the way in which the user gives it. what() spells options.
    std::string explain(Spell spell) const;

    Topic topic;
    FileParts parts;
    std::string cause;
};

/// The way that the frames take through a stack.
class Course {
public:
    /// Throws Unsettled unless the selection leaves at most one axis, which may be frames.
    Course(const FileParts& parts, const Selection& selection);

    int frames() const { return frames_; }
    /// False for a stack over depth, which has no frame rate.
    bool runsInTime() const;
    /// A frame's place on each axis.
    std::vector<int> placeOf(int frame) const;
    /// The frame at a place, if the course passes through it.
    std::optional<int> frameAt(const std::vector<int>& place) const;

private:
    std::vector<Axis> axes_; ///< Those that are selected have a length of 1.
    int frames_ = 1;
};

} // namespace hololoupe
