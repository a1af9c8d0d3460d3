#include "app/python/native/arrays.h"
#include "app/python/native/interruptible.h"
#include "core/analysis/averages/mean.h"
#include "core/analysis/averages/median.h"
#include "core/analysis/recognition.h"
#include "core/model/channel.h"
#include "core/model/recording.h"

namespace hololoupe::python {
namespace {

/// Recognition passes over what cannot be read, which the call that needs it will then raise.
template <class Read>
auto raisingError(Read read) {
    return [read = std::move(read)](const auto&... arguments) {
        try {
            return read(arguments...);
        } catch (const nb::python_error& problem) {
            const nb::gil_scoped_acquire gil;
            if (!problem.matches(PyExc_ValueError) && !problem.matches(PyExc_OSError))
                throw;
            throw Error("a frame cannot be read");
        }
    };
}

Recipe recogniseFilm(const Recipe& recipe, int frames, bool isColour,
                     const std::function<SharedImage(int, std::string)>& read,
                     const std::function<Recording(int, Recipe)>& load) {
    const FilmAccess film{
        frames, isColour,
        raisingError([&](int frame, Channel channel) { return read(frame, nameOf(channel)); }),
        raisingError([&](const Recipe& settled, int frame) { return load(frame, settled); })};
    const WithoutGil released;
    return recognised(recipe, film);
}

/// A frame that cannot be read raises, so none is ever left out.
Footage footageOf(const ReadFrame& read, int frames) {
    return {"the film", read(0)->size(), frames, read,
            [](int /*frame*/, const Error& cause) { throw cause; }};
}

SharedImage meanAround(SlidingMean& mean, const ReadFrame& read, int frames, int frame, int window) {
    const Footage footage = footageOf(read, frames);
    return runInterruptibly([&](const Progress& progress) {
        return mean.over(FrameSpan::around(frame, window, frames), footage, progress);
    });
}

Image medianOfFilm(const ReadFrame& read, int frames) {
    const Footage footage = footageOf(read, frames);
    return runInterruptibly([&](const Progress& progress) { return medianOf(footage, progress); });
}

} // namespace

void bindRecordings(nb::module_& module) {
    using namespace nb::literals;
    nb::class_<Image>(module, "Image")
        .def_static("of_host",
                    [](const Frame<nb::device::cpu>& frame) {
                        const WithoutGil released;
                        return imageOf(frame);
                    })
        .def_static("of_colours",
                    [](std::vector<Image> planes, std::string_view channel) {
                        return channelOf(std::move(planes), fromName<Channel>(channel));
                    })
        .def_prop_ro("shape",
                     [](const Image& image) { return std::tuple(image.size().height, image.size().width); })
        .def_prop_ro("is_complex", &Image::isComplex);
    nb::class_<Recording>(module, "Recording")
        .def(nb::init<SharedImage, SharedImage, SharedImage, int, std::vector<SharedImage>, SharedImage,
                      int>(),
             "frame"_a, "background"_a.none(), "dark"_a.none(), "index"_a, "shifted"_a, "first"_a.none(),
             "averaged_frames"_a);
    nb::class_<SlidingMean>(module, "SlidingMean").def(nb::init()).def("around", meanAround);
    module.def("recognise", recogniseFilm);
    module.def("telling_frame",
               [](const ReadFrame& read, int frames) { return tellingFrameOf(frames, raisingError(read)); });
    module.def("median", medianOfFilm);
}

} // namespace hololoupe::python
