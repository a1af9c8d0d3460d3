#pragma once

#include "core/base/table.h"
#include "core/jobs/job.h"
#include "core/recipe/measured_object.h"

namespace hololoupe {

struct ObjectsRequest {
    std::optional<double> plane; ///< Only this depth is searched, in place of the recipe's range.
    bool ofLayers = false; ///< It measures the objects that the cleans take out, and does not search.
    /// If a file is named, the table is written there, and a run that was interrupted goes on where it
    /// stopped.
    std::filesystem::path file;
    bool keepsThumbnails = true;
    /// It is given each frame's objects as soon as they are known, with the frame's number in time.
    std::function<void(int frame, const std::vector<MeasuredObject>&)> onFrame;
};

struct Objects : Outcome {
    std::vector<MeasuredObject> objects; ///< In the order of the frames, and from the top down in each.
    Table table;
    std::vector<int> frames; ///< The numbers of those that were searched.
    double volume = 0; ///< That was searched in each frame, in cubic metres. It is 0 for a single plane.
    double area = 0;   ///< Of the field of view, in square metres.

    double perFrame() const {
        return static_cast<double>(objects.size()) / static_cast<double>(frames.size());
    }
};

/// Finds, outlines and measures every object in each of the subject's frames.
Objects findObjects(Engine& engine, Subject subject, const ObjectsRequest& request,
                    const Progress& progress = {});

/// How much was searched and how densely it is filled, as a phrase such as "in 30.4 µL, which is 820 per mL".
std::string concentrationText(double perFrame, double volume, double area);

} // namespace hololoupe
