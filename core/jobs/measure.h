#pragma once

#include "core/analysis/measurements.h"
#include "core/jobs/job.h"

namespace hololoupe {

/// The recipe's regions are measured, and with none the whole picture. Lines alone give their profiles.
struct MeasureRequest {
    View view = View::Modulus;
    std::vector<Point> wands;     ///< Each adds the region of the object that lies there in the first frame.
    bool summarisesLines = false; ///< Lines give a row of statistics even where they are alone.
    Part part;
};

/// Throws an Error for a request that no recording can answer.
void validate(const MeasureRequest& request);
/// What a table's record tells of the request.
nlohmann::json optionsOf(const MeasureRequest& request);

class RegionOutside : public Error {
    using Error::Error;
};

struct Measurements : Outcome {
    Table table;              ///< For each frame, a row for each region or for each step along each line.
    std::vector<Roi> regions; ///< The recipe's, and those of the wands.
};

Measurements measureFrames(Engine& engine, const Subject& subject, const MeasureRequest& request,
                           const Progress& progress = {});

/// The rows of one frame, for a picture that is at hand.
Table measurePicture(const Measured& measured, const std::vector<Roi>& regions, bool asProfiles,
                     const SourceInfo& source, int frame);

} // namespace hololoupe
