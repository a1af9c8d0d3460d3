// The pictures and outlines of measured objects, as files.
#pragma once

#include "core/base/progress.h"
#include "core/document/output_guard.h"
#include "core/export/painter.h"
#include "core/recipe/measured_object.h"

namespace hololoupe {

struct ObjectFiles {
    std::span<const MeasuredObject> objects; ///< In the order of their frames.
    std::span<const int> frames;             ///< The numbers of those that were searched.
    const Recipe& recipe;
    Size size; ///< Of a frame.
    const Painter& painter;
    Replacing replacing = Replacing::OwnFiles;
    Progress progress;

    /// One PNG for each object, with a scale bar, in a folder that is made if it is missing.
    void writeThumbnails(const std::filesystem::path& folder) const;
    /// All of them in one PNG.
    void writeContactSheet(const std::filesystem::path& file) const;
    /// A TIFF with one page for each frame, in which a pixel holds its object's number, or 0.
    void writeLabels(const std::filesystem::path& file) const;
    /// A .zip for ImageJ's ROI Manager. Its slices are the pages of the labels.
    void writeOutlines(const std::filesystem::path& file) const;
};

Tile tileOf(const MeasuredObject& object, bool namesFrame);

} // namespace hololoupe
