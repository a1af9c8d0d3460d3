#pragma once

#include "core/analysis/measurements.h"
#include "core/base/table.h"
#include "core/jobs/job.h"

namespace hololoupe {

/// It gives regions or lines, and with neither the whole picture is one region.
struct MeasureRequest {
    View view = View::Modulus;
    std::vector<Region> regions;
    std::vector<Line> lines;
};

/// Throws an Error for a request that no recording can answer.
void validate(const MeasureRequest& request);

class RegionOutside : public Error {
    using Error::Error;
};

struct Measurements : Outcome {
    Table table; ///< For each frame, a row for each region or for each step along each line.
};

Measurements measureFrames(Engine& engine, const Subject& subject, MeasureRequest request,
                           const Progress& progress = {});

/// The same rows for a picture that is at hand, without the column of the frame.
Table measurePicture(const Measured& measured, const MeasureRequest& request);

} // namespace hololoupe
