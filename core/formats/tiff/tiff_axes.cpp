#include "core/formats/tiff/tiff_axes.h"

#include "core/formats/tiff/tiff_metadata.h"

#include <algorithm>
#include <limits>
#include <pugixml.hpp>

namespace hololoupe {
namespace {

constexpr int mostStackPlanes = 10'000'000;

/// The product of the lengths, or 0 if that is no possible number of planes.
int planeCountOf(const std::vector<Axis>& axes) {
    std::int64_t count = 1;
    for (const Axis& axis : axes)
        count = axis.length < 1 || count * axis.length > std::numeric_limits<int>::max()
                    ? 0
                    : count * axis.length;
    return static_cast<int>(count);
}

/// Planes that go through the axes in order, the last axis fastest. A file that was cut short has only the
/// first ones.
std::optional<TiffStack> regularStack(std::vector<Axis> axes, int planes) {
    if (planeCountOf(axes) < planes)
        return std::nullopt;
    TiffStack stack{{.axes = std::move(axes)}};
    const Course all(stack.parts, {.isAsStored = true});
    for (int plane = 0; plane < planes; ++plane)
        stack.planes.push_back({plane, all.placeOf(plane)});
    return stack;
}

/// Planes that each tell their own position, time, z and channel.
TiffStack stackAround(std::vector<TiffStack::Plane> planes, bool isOneOfSet) {
    TiffStack stack{{.isOneOfSet = isOneOfSet}, std::move(planes)};
    for (const char* name : {positionAxis, timeAxis, depthAxis, channelAxis}) {
        const auto along = [axis = stack.parts.axes.size()](const TiffStack::Plane& plane) {
            return plane.place[axis];
        };
        const auto [least, most] = std::ranges::minmax_element(stack.planes, {}, along);
        stack.parts.axes.push_back({name, along(*most) - along(*least) + 1, along(*least)});
    }
    return stack;
}

int placeFrom(double number) {
    return static_cast<int>(std::clamp<double>(std::isfinite(number) ? number : 0, 0, mostStackPlanes));
}

std::optional<TiffStack> microManagerStack(const TiffFile& file, int planes,
                                           const std::function<void(int)>& turnTo) {
    std::vector<TiffStack::Plane> found;
    for (int plane = 0; plane < planes; ++plane) {
        if (plane > 0)
            turnTo(plane);
        const nlohmann::json about = microManagerImage(file);
        const auto number = [&](std::initializer_list<const char*> keys) {
            return microManagerNumber(about, keys);
        };
        if (!number({"FrameIndex", "Frame", "ChannelIndex"}))
            return std::nullopt;
        found.push_back({plane,
                         {placeFrom(number({"PositionIndex"}).value_or(0)),
                          placeFrom(number({"FrameIndex", "Frame"}).value_or(0)),
                          placeFrom(number({"SliceIndex", "Slice"}).value_or(0)),
                          placeFrom(number({"ChannelIndex"}).value_or(0))},
                         number({"ElapsedTime-ms"}).value_or(NAN) / 1e3});
    }
    return stackAround(std::move(found), true);
}

std::vector<pugi::xml_node> childrenNamed(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    std::copy_if(parent.begin(), parent.end(), std::back_inserter(found),
                 [&](pugi::xml_node node) { return split(node.name(), ':').back() == name; });
    return found;
}

/// One of OME's Pixels elements, which describes the stack of one position.
class OmeImage {
public:
    OmeImage(pugi::xml_node pixels, int position) : pixels_(pixels), position_(position) {
        const std::string_view order = pixels.attribute("DimensionOrder").as_string("XYZCT");
        const std::vector<pugi::xml_node> channels = childrenNamed(pixels, "Channel");
        const int samples =
            channels.empty() ? 1 : std::max(channels.front().attribute("SamplesPerPixel").as_int(1), 1);
        for (const char letter : std::string(order.rbegin(), order.rend()))
            if (const std::string name(1, letter); name == "T" || name == "Z" || name == "C")
                axes_.push_back({name, pixels.attribute(("Size" + name).c_str()).as_int(1) /
                                           (name == "C" ? samples : 1)});
        for (const pugi::xml_node plane : childrenNamed(pixels, "Plane"))
            times_[numberAt(plane, "The")] = numberIn(plane.attribute("DeltaT").value()).value_or(NAN) *
                                             secondsInUnit(plane.attribute("DeltaTUnit").as_string("s"));
    }

    /// Adds those of its planes that lie in this file, which has that many in all. Returns true if others lie
    /// elsewhere.
    bool addPlanes(std::string_view ownUuid, int stored, std::vector<TiffStack::Plane>& planes) const {
        const int count = axes_.size() == 3 ? planeCountOf(axes_) : 0;
        if (count == 0)
            return false;
        const Course all({.axes = axes_}, {.isAsStored = true});
        std::vector<pugi::xml_node> runs = childrenNamed(pixels_, "TiffData");
        runs.resize(std::max<std::size_t>(runs.size(), 1));
        bool goesOn = false;
        for (const pugi::xml_node run : runs) {
            if (const auto uuid = childrenNamed(run, "UUID");
                !uuid.empty() && !ownUuid.empty() && trimmed(uuid.front().child_value()) != ownUuid) {
                goesOn = true;
                continue;
            }
            const int first = numberAt(run, "First"), page = run.attribute("IFD").as_int(0);
            const int length = run.attribute("PlaneCount").as_int(run.attribute("IFD") ? 1 : count);
            for (int step = 0;
                 first >= 0 && page >= 0 && step < std::min({length, count - first, stored - page}) &&
                 std::ssize(planes) < stored;
                 ++step) {
                const std::vector<int> place = all.placeOf(first + step);
                const auto on = [&](const char* axis) {
                    return place[std::ranges::find(axes_, axis, &Axis::name) - axes_.begin()];
                };
                const auto time = times_.find(first + step);
                planes.push_back({page + step,
                                  {position_, on("T"), on("Z"), on("C")},
                                  time == times_.end() ? NAN : time->second});
            }
        }
        return goesOn;
    }

    bool isSound() const {
        return std::ranges::all_of(std::array{"T", "Z", "C"}, [&](const char* axis) {
            return std::ranges::count(axes_, axis, &Axis::name) == 1;
        });
    }

private:
    /// The plane that attributes such as FirstZ or TheZ name, or -1 if there is none.
    int numberAt(pugi::xml_node node, const std::string& prefix) const {
        if (planeCountOf(axes_) == 0)
            return -1;
        std::vector<int> place;
        for (const Axis& axis : axes_)
            place.push_back(node.attribute((prefix + axis.name).c_str()).as_int(0));
        return Course({.axes = axes_}, {.isAsStored = true}).frameAt(place).value_or(-1);
    }

    pugi::xml_node pixels_;
    int position_;
    std::vector<Axis> axes_; ///< The slowest first.
    std::map<int, double> times_;
};

std::optional<TiffStack> omeStack(const TiffFile& file, int stored) {
    pugi::xml_document document;
    document.load_string(tiffDescription(file));
    const pugi::xml_node root = document.document_element();
    std::vector<TiffStack::Plane> planes;
    bool goesOn = false;
    for (int position = 0; const pugi::xml_node image : childrenNamed(root, "Image"))
        for (const pugi::xml_node pixels : childrenNamed(image, "Pixels"))
            if (const OmeImage stack(pixels, position++); stack.isSound())
                goesOn |= stack.addPlanes(root.attribute("UUID").value(), stored, planes);
    return std::ssize(planes) == stored ? std::optional(stackAround(std::move(planes), goesOn))
                                        : std::nullopt;
}

std::vector<Axis> imageJAxes(const TiffFile& file) {
    const auto lengthOf = [&](const char* key) { return numberIn<int>(imageJEntry(file, key)).value_or(1); };
    // tifffile, which calls itself version 1.11a, takes a first axis that it was not told about for channels.
    constexpr int mostLikelyChannels = 4;
    if (imageJEntry(file, "ImageJ") == "1.11a" && lengthOf("channels") == lengthOf("images") &&
        lengthOf("channels") > mostLikelyChannels)
        return {{"axis0", lengthOf("channels")}};
    return {
        {timeAxis, lengthOf("frames")}, {depthAxis, lengthOf("slices")}, {channelAxis, lengthOf("channels")}};
}

/// tifffile gives the shape of the whole array, which ends in that of a page.
std::vector<Axis> shapedAxes(const TiffFile& file) {
    static const std::map<char, const char*> names = {{'T', timeAxis},     {'Z', depthAxis},
                                                      {'C', channelAxis},  {'R', positionAxis},
                                                      {'M', positionAxis}, {'E', "wavelength"}};
    const nlohmann::json about = jsonObjectIn(tiffDescription(file));
    if (!about.contains("shape") || !about["shape"].is_array())
        return {};
    const std::string letters =
        about.contains("axes") && about["axes"].is_string() ? about["axes"].get<std::string>() : "";
    std::vector<Axis> axes;
    for (const nlohmann::json& length : about["shape"]) {
        const char letter = axes.size() < letters.size() ? letters[axes.size()] : '?';
        const bool isNamed =
            names.contains(letter) && std::ranges::count(axes, names.at(letter), &Axis::name) == 0;
        axes.push_back({isNamed ? names.at(letter) : fmt::format("axis{}", axes.size()),
                        length.is_number() ? placeFrom(length.get<double>()) : 0});
    }
    const double samples = 1.0 * file.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH) *
                           file.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH) *
                           file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1);
    double inPage = 1;
    for (; !axes.empty() && inPage < samples; axes.pop_back())
        inPage *= axes.back().length;
    return inPage == samples ? axes : std::vector<Axis>();
}

} // namespace

int announcedPlanes(const TiffFile& file) {
    return std::max(
        {numberIn<int>(imageJEntry(file, "images")).value_or(1), planeCountOf(shapedAxes(file)), 1});
}

std::optional<TiffStack> stackOf(const TiffFile& file, int planes, const std::function<void(int)>& turnTo) {
    if (planes > mostStackPlanes)
        throw Error("the file's {} planes are over the limit of {}", planes, mostStackPlanes);
    std::optional<TiffStack> described = omeStack(file, planes);
    for (const std::vector<Axis>& axes : {imageJAxes(file), shapedAxes(file)})
        if (!described && planeCountOf(axes) > 1)
            described = regularStack(axes, planes);
    std::optional<TiffStack> tagged = microManagerStack(file, planes, turnTo);
    return tagged ? tagged : described;
}

} // namespace hololoupe
