#include "app/cli/batch_run.h"

#include "app/cli/engine_start.h"
#include "app/cli/findings_report.h"
#include "app/cli/terminal.h"
#include "app/options/usage_error.h"
#include "core/formats/tables/csv_writer.h"
#include "core/jobs/journal.h"

namespace hololoupe::cli {
namespace {

Report reportOnBatch(const Batch& batch, const std::filesystem::path& output) {
    using enum BatchItem::State;
    Report report{fmt::format("{}: {} done, {} done before, {} failed\n", output.string(),
                              counted(batch.countOf(Done), "recording"), batch.countOf(DoneBefore),
                              batch.countOf(Failed)),
                  {{"output", output.string()}, {"recordings", Json::array()}, {"failed", Json::array()}},
                  batch.countOf(Failed) > 0};
    for (const BatchItem& item : batch.items) {
        Json entry = {{"file", item.input.label}, {"name", item.input.name}};
        if (item.z)
            entry["z"] = *item.z;
        item.state == Failed ? void(entry["cause"] = item.cause)
                             : void(entry["done_before"] = item.state == DoneBefore);
        report.json[item.state == Failed ? "failed" : "recordings"].push_back(entry);
    }
    if (output.empty()) {
        report.text = formatTable(batch.table);
        report.json["rows"] = rowsOf(batch.table);
    }
    return report;
}

} // namespace

Report runEach(const RecipeOptions& options, BatchJob job, const std::filesystem::path& output,
               const std::stop_token& stop, Doubts& doubts) {
    BatchRequest request = options.batchOf(std::move(job), output);
    onBehalfOf("--each", [&] { validate(request); });
    if (options.printsDigest()) // A batch notices by itself what has changed.
        return {"batch\n", {{"digest", "batch"}}};
    request.onItem = [&](const BatchItem& item) {
        doubts.tell(item.namedWarnings());
        if (item.state == BatchItem::State::Failed)
            printError(fmt::format("{} failed: {}", item.input.label, item.cause));
    };
    Engine engine = EngineStart(options, doubts).finish();
    const auto [first, end] = request.part.stretchOf(request.recordings.size());
    const FrameCounter counter(end - first, "recording");
    Report report = reportOnBatch(runBatch(engine, request, counter.progress(stop)), output);
    addDevice(report, engine.device().info());
    return report;
}

Report digestReport(const RecipeOptions& options, const OpenRecipe& opened, std::string_view settings) {
    const std::vector<int> frames = options.framesOf(opened);
    const std::string digest = digestOfJob(opened.recipe, settings, {frames});
    return {digest + '\n', {{"digest", digest}}};
}

} // namespace hololoupe::cli
