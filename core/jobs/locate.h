#pragma once

#include "core/base/value_text.h"
#include "core/formats/tables/detection_table.h"
#include "core/jobs/job.h"
#include "core/recipe/locate_settings.h"

namespace hololoupe {

struct LocateRequest {
    LocateSettings settings;
    /// Only this part of the frames is searched, with the results of one run over them all.
    Part part;
    /// If a file is named, the table is written there, and a run that was interrupted goes on where it
    /// stopped.
    std::filesystem::path file;
    TableLayout layout = TableLayout::HoloLoupe;
    /// It is given each frame's detections as soon as they are known, with the frame's number in time.
    std::function<void(int frame, const std::vector<Detection>&)> onFrame;
};

struct Located : Outcome {
    DetectionTable table;
    std::size_t frames = 0; ///< How many were searched.
    int planes = 0;
};

/// Finds every particle in each of the subject's frames.
Located locateParticles(Engine& engine, Subject subject, const LocateRequest& request,
                        const Progress& progress = {});

} // namespace hololoupe
