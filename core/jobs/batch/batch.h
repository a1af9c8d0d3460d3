#pragma once

#include "core/document/open_recipe.h"
#include "core/jobs/batch/recordings.h"
#include "core/jobs/focus.h"
#include "core/jobs/locate.h"
#include "core/jobs/measure.h"
#include "core/jobs/objects.h"
#include "core/jobs/render.h"

namespace hololoupe {

/// A batch fills in the recipe, the frames and the file of each.
using BatchJob = std::variant<ExportRequest, FocusRequest, MeasureRequest, ObjectsRequest, LocateRequest>;

/// How it went with one recording.
struct BatchItem {
    enum class State { Done, DoneBefore, Failed };

    BatchInput input;
    State state = State::Done;
    std::string cause; ///< Of a failure.
    Warnings warnings;
    std::optional<double> z; ///< Where it was focused.

    /// Each starts with the recording's label.
    Warnings namedWarnings() const;
};

struct BatchRequest {
    std::vector<BatchInput> recordings;
    /// It opens one of them, with the recipe that all share.
    std::function<OpenRecipe(const std::filesystem::path&)> open;
    BatchJob job;
    bool focusesEach = false;
    FrameRange frames;
    /// With {name} in it, each recording gets its own. Otherwise it is one table for all, and may be empty.
    std::filesystem::path output;
    std::filesystem::path documents; ///< If given, each recording's recipe is saved under this pattern.
    Part part; ///< Only this part of the recordings is done, and the table for all is left to a later run.
    Replacing replacing = Replacing::OwnFiles;
    BadFrames badFrames = BadFrames::Fail;
    std::function<void(const BatchItem&)> onItem;
};

struct Batch {
    std::vector<BatchItem> items;
    Table table; ///< Its first column is "file".

    int countOf(BatchItem::State state) const {
        return static_cast<int>(std::ranges::count(items, state, &BatchItem::state));
    }
};

/// Throws an Error for names that would make the recordings overwrite each other's results.
void validate(const BatchRequest& request);

/// Does one job for each recording. One that fails stops nothing, and one that an earlier run has done in the
/// same way is not done again.
Batch runBatch(Engine& engine, const BatchRequest& request, const Progress& progress = {});

} // namespace hololoupe
