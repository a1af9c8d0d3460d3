#pragma once

#include "core/base/names.h"
#include "core/base/table.h"
#include "core/recipe/detection.h"
#include <array>
#include <filesystem>

namespace hololoupe {

enum class TableLayout { HoloLoupe, HoloTracker };

template <>
inline constexpr std::array namesOf<TableLayout> = {"hololoupe", "holotracker"};

/// Detections with the further columns that a job or a user has given them. Each detection knows its row of
/// those, so the columns follow it through linking, sorting and deleting.
struct DetectionTable {
    std::vector<Detection> detections;
    Table extras;
    bool isLinked = false;

    void append(const DetectionTable& other);
    /// It has a track column if it is linked, or any detection has a track. HoloTracker's layout counts its
    /// depths from `firstPlane`.
    Table toTable(TableLayout layout = TableLayout::HoloLoupe, double firstPlane = 0) const;
};

/// Reads either layout, however a spreadsheet saved it. Errors name the file, the line and the cause.
DetectionTable readDetections(const std::filesystem::path& file);

} // namespace hololoupe
