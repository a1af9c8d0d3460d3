#pragma once

#include "app/paint/chart.h"
#include "core/export/figure.h"
#include "core/export/origin.h"

namespace hololoupe {

inline const std::vector<std::string> chartExtensions = {".pdf", ".svg", ".png", ".csv"};

/// The chart as it is printed: dark on white, and two thirds as high as it is wide.
Bitmap paintChart(const Chart& chart, Page page);

/// In the format that the name tells, with its record. Throws an Error for any other name.
void exportChart(const std::filesystem::path& file, const Chart& chart, Page page, Origin origin);

} // namespace hololoupe
