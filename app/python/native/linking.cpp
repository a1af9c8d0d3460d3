#include "app/python/native/interruptible.h"
#include "core/analysis/particles/tracks.h"

#include <nanobind/ndarray.h>

namespace hololoupe::python {
namespace {

/// Takes rows of frame, x, y and z in metres. A track that is too short gets -1.
auto tracksOfRows(const nb::ndarray<const double, nb::shape<-1, 4>, nb::device::cpu>& rows, double search,
                  double depthSearch, int memory, int minLength) {
    return runInterruptibly([&](const Progress& progress) {
        std::vector<Detection> detections(rows.shape(0));
        for (std::size_t row = 0; row < detections.size(); ++row)
            detections[row] = {static_cast<int>(rows(row, 0)), rows(row, 1), rows(row, 2), rows(row, 3)};
        const LinkResult linked =
            linkDetections(detections, {search, depthSearch, memory, minLength}, progress);
        std::vector<int> tracks(detections.size());
        std::ranges::transform(detections, tracks.begin(),
                               [](const Detection& found) { return found.track.value_or(-1); });
        return std::tuple(tracks, linked.warnings);
    });
}

} // namespace

void bindLinking(nb::module_& module) {
    module.def("link", tracksOfRows);
}

} // namespace hololoupe::python
