#pragma once

#include "app/gui/features/export/feature.h"
#include "core/export/request.h"

#include <QImage>

namespace hololoupe {

/// What would export the pictures as they are shown, with all that is drawn over them, but for the file's
/// name.
ExportRequest requestForShown(const ExportContext& context);
/// Those that have something to draw.
std::set<Annotation> annotationsAtHand(const ExportContext& context);
/// The name to suggest for an export, without its ending.
QString suggestedName(const ExportRequest& request);
/// Paints the request's first figure in the background, and hands it to `use`.
void paintFigure(const ExportContext& context, const Tasks::Label& label, ExportRequest request,
                 std::function<void(const QImage&)> use);

} // namespace hololoupe
