#include "core/formats/parts.h"

#include <algorithm>
#include <limits>
#include <span>

namespace hololoupe {
namespace {

std::string explanationOf(Unsettled::Topic topic, const FileParts& parts, const std::string& cause,
                          Unsettled::Spell spell) {
    constexpr std::size_t mostListed = 40;
    if (topic == Unsettled::Topic::Layout)
        return fmt::format("{}. If it holds bare pixels, give their layout with {}, such as 1280x1024:uint16",
                           cause, spell("raw"));
    std::string list, example;
    if (topic == Unsettled::Topic::Array) {
        for (const auto& [name, description] :
             std::span(parts.arrays).first(std::min(parts.arrays.size(), mostListed)))
            list += fmt::format("\n  {}  ({})", name, description);
        if (parts.arrays.size() > mostListed)
            list += fmt::format("\n  and {} more", parts.arrays.size() - mostListed);
        return fmt::format("{}. Choose one with {}:{}", cause, spell("dataset"), list);
    }
    bool hasFrames = false;
    for (const Axis& axis : parts.axes) {
        if (axis.length == 1)
            continue;
        list += fmt::format("\n  {}  ({} to {})", axis.name, axis.first, axis.first + axis.length - 1);
        if (!axis.mayBeFrames() || std::exchange(hasFrames, true))
            example += fmt::format("{}{}={}", example.empty() ? ", such as " : ",", axis.name, axis.first);
    }
    return fmt::format("{}. Choose places with {}{}, or all planes with \"stored\":{}", cause,
                       spell("select"), example, list);
}

std::string asOption(std::string_view setting) {
    return fmt::format("--{}", setting);
}

} // namespace

Unsettled::Unsettled(Topic about, FileParts among, std::string why)
    : Error("{}", explanationOf(about, among, why, asOption)), topic(about), parts(std::move(among)),
      cause(std::move(why)) {}

std::string Unsettled::explain(Spell spell) const {
    return explanationOf(topic, parts, cause, spell);
}

Course::Course(const FileParts& parts, const Selection& selection) : axes_(parts.axes) {
    const auto refuse = [&](const std::string& cause) {
        if (std::ranges::all_of(parts.axes, [](const Axis& axis) { return axis.length == 1; }))
            throw Error("{}", cause);
        throw Unsettled(Unsettled::Topic::Axes, parts, cause);
    };
    for (const auto& [name, place] : selection.places) {
        const auto axis = std::ranges::find(axes_, name, &Axis::name);
        // Programs leave out one of the usual axes where it has only one place.
        const bool isUsual =
            name == timeAxis || name == depthAxis || name == channelAxis || name == positionAxis;
        if (axis == axes_.end() && (place > 0 || !isUsual))
            refuse(fmt::format("there is no axis {} to select from", name));
        if (axis != axes_.end() && !axis->holds(place))
            refuse(fmt::format("there is no {} {}", name, place));
        if (axis != axes_.end())
            *axis = {name, 1, place};
    }
    for (const Axis& axis : axes_) {
        if (axis.length > 1 && !selection.isAsStored && (frames_ > 1 || !axis.mayBeFrames()))
            refuse("the stack has axes that are not time");
        if (axis.length > std::numeric_limits<int>::max() / frames_)
            throw Error("the stack claims more than {} frames", std::numeric_limits<int>::max());
        frames_ *= axis.length;
    }
}

bool Course::runsInTime() const {
    return std::ranges::all_of(axes_, [](const Axis& axis) {
        return axis.length == 1 || (axis.mayBeFrames() && axis.name != depthAxis);
    });
}

std::vector<int> Course::placeOf(int frame) const {
    std::vector<int> place(axes_.size());
    for (std::size_t axis = axes_.size(); axis-- > 0; frame /= axes_[axis].length)
        place[axis] = axes_[axis].first + frame % axes_[axis].length;
    return place;
}

std::optional<int> Course::frameAt(const std::vector<int>& place) const {
    int frame = 0;
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        if (!axes_[axis].holds(place[axis]))
            return std::nullopt;
        frame = frame * axes_[axis].length + place[axis] - axes_[axis].first;
    }
    return frame;
}

} // namespace hololoupe
