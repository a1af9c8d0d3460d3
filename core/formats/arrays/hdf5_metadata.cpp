#include "core/formats/arrays/hdf5_metadata.h"

#include "core/base/length.h"
#include "core/formats/arrays/stored_optics.h"

#include <algorithm>
#include <cmath>

namespace hololoupe::hdf5 {
namespace {

/// With its slash, or empty for the root.
std::string groupOf(const std::string& path) {
    return path.substr(0, path.rfind('/') + 1);
}

/// HoloPy writes its numbers as YAML text.
std::optional<double> numberOf(hid_t object, const char* attribute) {
    if (H5Aexists(object, attribute) <= 0)
        return std::nullopt;
    const Handle opened(H5Aopen(object, attribute, H5P_DEFAULT)), type(H5Aget_type(opened));
    if (H5Tget_class(type) == H5T_STRING)
        return numberIn(trimmed(split(textOf(object, attribute), '\n').front()));
    double value = 0;
    const bool isNumber = (H5Tget_class(type) == H5T_FLOAT || H5Tget_class(type) == H5T_INTEGER) &&
                          H5Sget_simple_extent_npoints(Handle(H5Aget_space(opened))) == 1;
    return isNumber && H5Aread(opened, H5T_NATIVE_DOUBLE, &value) >= 0 ? std::optional(value) : std::nullopt;
}

void addAttributes(hid_t object, StoredNumbers& numbers) {
    for (const std::string& name : attributesOf(object))
        if (const std::optional<double> number = numberOf(object, name.c_str()))
            numbers.add(name, *number);
}

/// The paths of the dimension scales, by which netCDF and xarray name their axes.
std::vector<std::string> scalesOf(hid_t dataset, std::size_t rank) {
    std::vector<std::string> paths(rank);
    if (H5Aexists(dataset, "DIMENSION_LIST") <= 0)
        return paths;
    const Handle list(H5Aopen(dataset, "DIMENSION_LIST", H5P_DEFAULT)), type(H5Tvlen_create(H5T_STD_REF_OBJ));
    std::vector<hvl_t> references(rank);
    if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(list))) != static_cast<hssize_t>(rank) ||
        H5Aread(list, type, references.data()) < 0)
        return paths;
    for (std::size_t axis = 0; axis < rank; ++axis) {
        if (std::array<char, 1024> path{};
            references[axis].len > 0 &&
            H5Rget_name(dataset, H5R_OBJECT, references[axis].p, path.data(), path.size()) > 0)
            paths[axis] = path.data() + 1;
        H5free_memory(references[axis].p);
    }
    return paths;
}

/// The coordinates along one axis.
struct Scale {
    std::string name, unit;
    std::vector<double> values;

    double step() const { return values.size() > 1 ? std::abs(values[1] - values[0]) : 0; }
};

Scale scaleAt(const Handle& file, const StoredArray& array) {
    constexpr std::uint64_t longestScale = 10'000'000;
    Scale scale{array.name.substr(groupOf(array.name).size())};
    const Handle dataset(H5Dopen2(file, array.name.c_str(), H5P_DEFAULT));
    scale.unit = textOf(dataset, "units");
    // netCDF gives an axis with no coordinates a scale that holds nothing, and may name it after its number.
    if (scale.name.starts_with("phony_dim") || scale.name.starts_with("dim_"))
        scale.name.clear();
    if (array.shape.size() == 1 && array.shape[0] <= longestScale && !array.element.complex) {
        array.open(); // It refuses the filters that would be loaded as plug-ins.
        scale.values.resize(array.shape[0]);
        check(H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, scale.values.data()));
    }
    return scale;
}

/// HyperSpy describes each axis in a group beside the data.
std::optional<Scale> hyperSpyScale(const Handle& file, const std::string& path) {
    if (!holds(file, path.c_str()))
        return std::nullopt;
    const Handle axis(H5Oopen(file, path.c_str(), H5P_DEFAULT));
    const std::string name = textOf(axis, "name");
    return Scale{name.starts_with('_') || name.starts_with('<') ? "" : name,
                 textOf(axis, "units"),
                 {0, numberOf(axis, "scale").value_or(0)}};
}

std::vector<Scale> scalesAlong(const Handle& file, std::span<const StoredArray> arrays,
                               const StoredArray& image) {
    const Handle dataset(H5Dopen2(file, image.name.c_str(), H5P_DEFAULT));
    const std::vector<std::string> paths = scalesOf(dataset, image.shape.size()),
                                   labels = textsOf(dataset, "DIMENSION_LABELS");
    std::vector<Scale> scales(paths.size());
    for (std::size_t axis = 0; axis < scales.size(); ++axis) {
        const auto stored = std::ranges::find(arrays, paths[axis], &StoredArray::name);
        scales[axis] = stored != arrays.end()
                           ? scaleAt(file, *stored)
                           : hyperSpyScale(file, fmt::format("{}axis-{}", groupOf(image.name), axis))
                                 .value_or(Scale{paths[axis].substr(groupOf(paths[axis]).size())});
        if (axis < labels.size() && !labels[axis].empty())
            scales[axis].name = labels[axis];
    }
    return scales;
}

void addPixel(const std::vector<Scale>& scales, StoredNumbers& numbers, SourceInfo& info) {
    std::vector<Scale> inPlane;
    std::ranges::copy_if(scales, std::back_inserter(inPlane), [](const Scale& scale) {
        return lowercase(scale.name) == "x" || lowercase(scale.name) == "y";
    });
    if (inPlane.size() != 2)
        inPlane.assign(scales.end() - 2, scales.end());
    for (const auto& [scale, name] : {std::pair{&inPlane[0], "pixel_height"}, {&inPlane[1], "pixel_size"}}) {
        const std::optional<LengthUnit> unit = lengthUnitNamed(scale->unit);
        // A step of exactly 1 counts pixels.
        if (scale->step() == 0 || (!unit && (!scale->unit.empty() || scale->step() == 1)))
            continue;
        numbers.add(name + std::string(unit ? "_m" : ""), scale->step() * (unit ? unit->metres() : 1));
        info.isCalibrated = true;
    }
}

void addTimes(const std::vector<Scale>& scales, StoredNumbers& numbers, SourceInfo& info) {
    for (Scale scale : scales) {
        const double seconds = secondsInUnit(std::string(split(scale.unit, ' ').front()));
        if (seconds == 0)
            continue;
        numbers.add("frame_interval_s", scale.step() * seconds);
        std::ranges::for_each(scale.values, [=](double& time) { time *= seconds; });
        info.times = std::make_shared<const std::vector<double>>(std::move(scale.values));
    }
}

} // namespace

void takeMetadata(const Handle& file, std::span<const StoredArray> arrays, StoredArray& image,
                  SourceInfo& info) {
    if (image.shape.size() < 2)
        return;
    StoredNumbers numbers;
    const std::vector<Scale> scales = scalesAlong(file, arrays, image);
    for (const Scale& scale : scales)
        image.axisNames.push_back(secondsInUnit(scale.unit) > 0 ? timeAxis : scale.name);
    addTimes(scales, numbers, info);
    addAttributes(Handle(H5Oopen(file, image.name.c_str(), H5P_DEFAULT)), numbers);
    for (std::string group = image.name; !group.empty();) {
        group = groupOf(group.substr(0, group.size() - 1));
        addAttributes(Handle(H5Oopen(file, ('/' + group).c_str(), H5P_DEFAULT)), numbers);
    }
    numbers.addAround(image, arrays, info.parts, [&](const StoredArray& array) {
        const Handle dataset(H5Oopen(file, array.name.c_str(), H5P_DEFAULT));
        return textOf(dataset, H5Aexists(dataset, "units") > 0 ? "units" : "unit");
    });
    numbers.describe(info);
    // Coordinates are those of the object's space, and so already include a magnification.
    if (info.optics.pixel == 0) {
        addPixel(scales, numbers, info);
        numbers.describe(info);
        info.optics.magnification = info.isCalibrated ? 1 : info.optics.magnification;
    }
    // qpimage's pixel is that of the object's space.
    info.isCalibrated = (info.isCalibrated || H5Aexists(file, "qpimage version") > 0) &&
                        info.optics.pixel > 0 && info.optics.magnification == 1;
}

} // namespace hololoupe::hdf5
