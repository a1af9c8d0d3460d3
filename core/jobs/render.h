#pragma once

#include "core/export/request.h"
#include "core/jobs/job.h"

namespace hololoupe {

struct Rendered : Outcome {
    std::shared_ptr<const Picture> picture;
};

/// One view of the subject's first frame.
Rendered renderFrame(Engine& engine, const Subject& subject, View view, const Progress& progress = {});

/// Writes the request's files whole or not at all, and never over one of the recipe's inputs.
Outcome exportView(Engine& engine, RecordingLoader& loader, const ExportRequest& request,
                   const Progress& progress = {});

/// The figure that a request for pictures makes of its first frame, in the recipe's plane. It writes nothing.
Figure renderFigure(Engine& engine, RecordingLoader& loader, ExportRequest request,
                    const Progress& progress = {});

/// Writes the background that this frame is divided by, as floats.
void exportBackground(RecordingLoader& loader, const Recipe& recipe, int frame,
                      const std::filesystem::path& file, Replacing replacing, const Progress& progress = {});

} // namespace hololoupe
