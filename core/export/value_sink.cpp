#include "core/base/conveyor.h"
#include "core/export/record.h"
#include "core/export/sink.h"
#include "core/film/fingerprint.h"
#include "core/formats/writers.h"
#include "core/platform/atomic_file.h"

#include <limits>

namespace hololoupe {
namespace {

ValueLayout layoutOf(const ExportPlan& plan) {
    const ExportRequest& request = plan.request;
    const bool hasTrueDepths = request.recipe.optics.known();
    const double depthStep = hasTrueDepths ? plan.depths[1] - plan.depths[0] : 0;
    return {.size = plan.size,
            .planes = plan.count,
            .complex = request.view == View::Field,
            .pitch = plan.pitch,
            .rowPitch = isSlice(request.view) ? depthStep : plan.rowPitch,
            .spacing = request.overDepth ? depthStep : 0,
            .interval = plan.interval,
            .recipe = recordOf(request, plan.notes),
            .firstDepth = !hasTrueDepths                 ? std::nullopt
                          : request.overDepth            ? std::optional(plan.depths[0])
                          : dependsOnDepth(request.view) ? std::optional(request.recipe.z)
                                                         : std::nullopt,
            .firstRow = isSlice(request.view) ? plan.depths[0] : 0,
            .unit = unitOf(request.view)};
}

class ValueSink final : public ExportSink<Image> {
public:
    explicit ValueSink(const ExportPlan& plan) : plan_(plan), layout_(layoutOf(plan)) {
        const ExportFormat& format = exportFormatOf(plan.request.file);
        writer_ = format.createValueWriter(plan.request.file, layout_);
        if (format.keepsRecordBeside)
            recipeFile_.emplace(plan.files.back());
    }

    void append(Image planes) override {
        writing_.add([this, planes = std::move(planes)](std::size_t, const Progress&) {
            const Size size = layout_.size;
            for (int top = 0; top < planes.size().height; top += size.height)
                writer_->append(planes.size() == size ? planes
                                                      : planes.cropped({0, top, size.width, size.height}));
            return nullptr;
        });
    }

    void appendGap() override {
        constexpr float unknown = std::numeric_limits<float>::quiet_NaN();
        const Size size = layout_.size;
        if (layout_.complex)
            append({size, std::vector(size.area(), std::complex(unknown, unknown))});
        else
            append({size, std::vector(size.area(), unknown)});
    }

    void finish() override {
        writing_.finishAll();
        AtomicFile& values = writer_->complete();
        if (recipeFile_) {
            RecordNotes notes = plan_.notes;
            notes[fingerprintNote] = fingerprintOfFile(values.temporaryPath());
            recipeFile_->write(recordOf(plan_.request, notes));
            recipeFile_->close();
        }
        values.commit();
        if (recipeFile_)
            recipeFile_->commit();
    }

private:
    const ExportPlan& plan_;
    ValueLayout layout_;
    std::unique_ptr<ValueWriter> writer_;
    std::optional<AtomicFile> recipeFile_;
    Conveyor writing_{1};
};

} // namespace

void writeValues(const ExportPlan& plan, const Image& values, const Progress& progress) {
    ValueSink sink(plan);
    sink.append(values);
    progress.report(1);
    sink.finish();
}

std::unique_ptr<ExportSink<Image>> createValueSink(const ExportPlan& plan) {
    return std::make_unique<ValueSink>(plan);
}

} // namespace hololoupe
