#include "core/io/embedded_record.h"
#include "core/io/export/painted_sink.h"
#include "core/io/export/record.h"
#include "core/io/read/file_names.h"
#include "core/io/write/png_writer.h"

#include <deque>
#include <set>

namespace hololoupe {
namespace {

/// Empty for a file that is no export.
std::string seriesOfFile(const std::filesystem::path& file) try {
    const std::optional<std::string> record = embeddedRecordOf(file);
    return record ? seriesOf(*record) : "";
} catch (const Error&) {
    return {};
}

/// The rest of the earlier series that the plan replaces a part of. Left there, it would pass for new.
std::vector<std::filesystem::path> leftoversOf(const ExportPlan& plan) {
    std::set<std::string> replaced, names;
    for (const std::filesystem::path& file : plan.files) {
        replaced.insert(seriesOfFile(file));
        names.insert(file.filename().string());
    }
    replaced.erase("");
    const std::filesystem::path& file = plan.request.file;
    if (replaced.empty() || plan.files.front() == file)
        return {};
    std::vector<std::filesystem::path> others =
        listFrames(folderOf(file), file.stem().string() + "-*" + file.extension().string()).files;
    std::erase_if(others, [&](const std::filesystem::path& other) {
        return names.contains(other.filename().string()) || !replaced.contains(seriesOfFile(other));
    });
    return others;
}

/// A file for each picture. They wait under hidden names until the last one is written.
class PngSink final : public PaintedSink {
public:
    explicit PngSink(const ExportPlan& plan) : PaintedSink(plan), single_(plan.request) {
        single_.overDepth = false;
        if (plan.count > 1)
            notes_[seriesNote] = framesText(plan.request.frames);
    }

    void finish() override {
        const std::vector<std::filesystem::path> leftovers = leftoversOf(plan());
        for (const std::filesystem::path& file : leftovers)
            const AtomicFile trial(file); // It refuses a write-protected picture.
        for (AtomicFile& file : files_)
            file.commit();
        for (const std::filesystem::path& file : leftovers)
            if (std::error_code problem; !remove(file, problem) && problem)
                throw Error("{}: this picture of the earlier export cannot be removed: {}", file.string(),
                            problem.message());
    }

private:
    void write(const QImage& image, int index) override {
        const ExportRequest& request = plan().request;
        if (request.overDepth)
            single_.recipe.z = plan().depths[index];
        else
            single_.frames = {request.frames[index]};
        PngTexts texts = {{pngRecipeKey, recordOf(single_, notes_)}};
        if (const auto& limits = request.look.limits; limits && request.deepGrey)
            texts["hololoupe-range"] = fmt::format("{} {}", limits->low, limits->high);

        AtomicFile& file = files_.emplace_back(plan().files[index]);
        writePngInto(file, image, texts);
        file.close(); // A film has more frames than a program may have open files.
    }

    ExportRequest single_; ///< Each file records how to make that one picture again.
    RecordNotes notes_;
    std::deque<AtomicFile> files_;
};

} // namespace

std::unique_ptr<ExportSink> createPngSink(const ExportPlan& plan) {
    return std::make_unique<PngSink>(plan);
}

} // namespace hololoupe
