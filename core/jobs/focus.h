#pragma once

#include "core/analysis/focus/focus.h"
#include "core/jobs/job.h"

namespace hololoupe {

struct FocusRequest {
    std::optional<Point> object; ///< The object whose rings lie here, in place of regions.
    std::vector<Region> regions; ///< With none, the whole picture is made sharp.
    FocusMetric metric = FocusMetric::Auto;
};

struct Focused : Outcome {
    std::vector<Focus> found; ///< One for each region, or the object's.
    std::optional<FoundObject> object;
    Recipe recipe; ///< At the first focus.
};

/// What a table's record tells of the request.
nlohmann::json optionsOf(const FocusRequest& request);
/// A row for each focus. With stand-ins the depth is in px².
Table tableOf(const Focused& focused);

/// There is only noise around the point where an object was looked for.
class NothingInFocus : public Error {
    using Error::Error;
};

/// Searches the first of the subject's frames that can be read.
Focused focusOnFrame(Engine& engine, const Subject& subject, const FocusRequest& request,
                     const Progress& progress = {});

/// The clean that a click at this point of that frame makes. It applies to all frames.
Clean cleanAt(Engine& engine, const Subject& subject, Point point, const Progress& progress = {});

} // namespace hololoupe
