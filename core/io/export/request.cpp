// What a request comes to, before anything is rendered.
#include "core/io/export.h"
#include "core/io/recipe_file.h"
#include "core/model/depths.h"

#include <QString>

namespace hololoupe {
namespace {

void requireStackable(const ExportRequest& request) {
    const std::string file = request.file.string();
    if (!dependsOnDepth(request.view))
        throw Error("{}: a stack needs a view that changes with z, which {} does not", file,
                    nameOf(request.view));
    if (request.frames.size() != 1)
        throw Error("{}: a stack is of one frame, not {}: choose one", file, request.frames.size());
}

std::vector<std::filesystem::path> numberedFiles(const ExportRequest& request, int count) {
    const int highest = request.overDepth ? count - 1 : std::ranges::max(request.frames);
    const std::size_t digits = std::max<std::size_t>(4, std::to_string(highest).size());
    std::vector files(count, request.file);
    for (int index = 0; index < count; ++index)
        files[index].replace_filename(fmt::format("{}-{:0{}}{}", request.file.stem().string(),
                                                  request.overDepth ? index : request.frames[index], digits,
                                                  request.file.extension().string()));
    return files;
}

} // namespace

ExportFormat exportFormatOf(const std::filesystem::path& file) {
    const QString extension = QString::fromStdString(file.extension().string()).toLower();
    if (extension == ".png")
        return ExportFormat::Png;
    if (extension == ".tif" || extension == ".tiff")
        return ExportFormat::Tiff;
    if (extension == ".npy")
        return ExportFormat::Npy;
    if (extension == ".mp4")
        return ExportFormat::Mp4;
    throw Error("{}: the name must end in .png, .tif, .npy or .mp4, which chooses the format", file.string());
}

ExportFormat exportFormatFor(const ExportRequest& request) {
    const ExportFormat format = exportFormatOf(request.file);
    if (request.frames.empty())
        throw Error("{}: no frame is chosen", request.file.string());
    if (request.view == View::Field && format != ExportFormat::Npy)
        throw Error("{}: the field is complex, which only .npy can hold", request.file.string());
    if (request.overDepth)
        requireStackable(request);
    if (!std::isfinite(request.frameRate) || request.frameRate < 0)
        throw Error("{}: a film cannot play at {} frames a second", request.file.string(), request.frameRate);
    return format;
}

bool showsColours(const ExportRequest& request) {
    const ExportFormat format = exportFormatOf(request.file);
    return format == ExportFormat::Mp4 || (format == ExportFormat::Png && !request.deepGrey);
}

int pictureCountOf(const ExportRequest& request, Size size) {
    return static_cast<int>(request.overDepth ? evenDepths(request.recipe, size).size()
                                              : request.frames.size());
}

std::optional<int> frameStepOf(const std::vector<int>& frames) {
    const int step = frames.size() < 2 ? 0 : frames[1] - frames[0];
    const auto breaksStep = [step](int frame, int next) { return next - frame != step; };
    if (step <= 0 || std::ranges::adjacent_find(frames, breaksStep) != frames.end())
        return std::nullopt;
    return step;
}

std::vector<std::filesystem::path> exportedFilesOf(const ExportRequest& request, Size size) {
    const ExportFormat format = exportFormatOf(request.file);
    const int count = pictureCountOf(request, size);
    if (format == ExportFormat::Png && count > 1)
        return numberedFiles(request, count);
    if (format == ExportFormat::Npy)
        return {request.file, recipeFileBeside(request.file)};
    return {request.file};
}

ExportFormat backgroundFormatFor(const Recipe& recipe, const std::filesystem::path& file) {
    if (recipe.background.kind == Background::Kind::None)
        throw Error("{}: there is no background to save", file.string());
    const ExportFormat format = exportFormatOf(file);
    if (isPainted(format))
        throw Error("{}: a background is saved as .tif or .npy, which keep its values", file.string());
    return format;
}

} // namespace hololoupe
