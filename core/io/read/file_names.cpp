#include "core/io/read/file_names.h"

#include "core/io/frame_source.h"
#include "core/model/error.h"

#include <QRegularExpression>
#include <QStringList>

#include <algorithm>

namespace hololoupe {
namespace {

QString textOfPath(const std::filesystem::path& path) {
    return QString::fromStdString(path.native());
}

QRegularExpression expressionOfPattern(const std::string& pattern) {
    const QString escaped = QRegularExpression::escape(QString::fromStdString(pattern));
    return QRegularExpression(QRegularExpression::anchoredPattern(QString(escaped).replace("\\*", "[0-9]+")),
                              QRegularExpression::CaseInsensitiveOption);
}

std::vector<std::filesystem::path> visibleFilesIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code problem;
    for (std::filesystem::directory_iterator entry(folder, problem), end; !problem && entry != end;
         entry.increment(problem))
        if (std::error_code gone; entry->is_regular_file(gone) && entry->path().filename().native()[0] != '.')
            files.push_back(entry->path());
    if (problem)
        throw Error("{}: the folder cannot be read: {}", folder.string(), problem.message());
    return files;
}

QStringList imageExtensions() {
    return QString(".tif .tiff .btf .tf8 .png .bmp .jpg .jpeg .pgm .ppm .pnm .npy").split(' ');
}

QStringList filmExtensions() {
    return QString(".holo .cine .avi .mp4 .mov .mkv").split(' ');
}

FolderListing pickImages(std::vector<std::filesystem::path> files) {
    const QStringList images = imageExtensions(), films = filmExtensions();
    static const QStringList unreadable =
        QString(".gif .webp .jp2 .heic .raw .dng .cr2 .nef .fits .nd2 .czi .lif .dm3 .dm4").split(' ');
    FolderListing listing;
    std::vector<std::filesystem::path> filmFiles;
    for (std::filesystem::path& file : files) {
        const QString extension = textOfPath(file.extension()).toLower();
        if (images.contains(extension))
            listing.files.push_back(std::move(file));
        else if (films.contains(extension))
            filmFiles.push_back(std::move(file));
        else if (unreadable.contains(extension))
            listing.skipped.push_back(std::move(file));
    }
    // A film among images was most likely made of them.
    auto& place = listing.files.empty() ? listing.files : listing.skipped;
    place.insert(place.end(), filmFiles.begin(), filmFiles.end());
    return listing;
}

} // namespace

std::string recordingPatterns() {
    return "*" + (imageExtensions() + filmExtensions()).join(" *").toStdString();
}

bool hasRecordingExtension(const std::filesystem::path& file) {
    return (imageExtensions() + filmExtensions()).contains(textOfPath(file.extension()), Qt::CaseInsensitive);
}

bool isPattern(const std::filesystem::path& input) {
    std::error_code problem;
    return input.filename().string().find('*') != std::string::npos && !exists(input, problem);
}

FolderListing listFrames(const std::filesystem::path& folder, const std::optional<std::string>& pattern) {
    std::vector<std::filesystem::path> files = visibleFilesIn(folder);
    if (!pattern)
        return pickImages(std::move(files));
    const QRegularExpression expression = expressionOfPattern(*pattern);
    std::erase_if(files, [&](const auto& file) { return !textOfPath(file.filename()).contains(expression); });
    return {.files = std::move(files)};
}

bool mayHoldSeveralFrames(const std::filesystem::path& file) {
    static const QStringList singles = QString(".png .bmp .jpg .jpeg .pgm .ppm .pnm").split(' ');
    return !singles.contains(textOfPath(file.extension()), Qt::CaseInsensitive);
}

std::filesystem::path folderOf(const std::filesystem::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

std::filesystem::path placeOf(const std::filesystem::path& file) {
    const std::filesystem::path place = absolute(file).lexically_normal();
    return place.has_filename() ? place : place.parent_path();
}

std::optional<Sequence> sequenceAround(const std::filesystem::path& file) try {
    constexpr const char* digits = "0123456789";
    const std::string name = file.filename();
    // The counter is usually the last number, but Micro-Manager follows it with those of channel and slice.
    for (std::string head = file.stem(); head.find_first_of(digits) != std::string::npos;) {
        const std::size_t last = head.find_last_of(digits);
        head.resize(head.find_last_not_of(digits, last) + 1);
        const std::string pattern = head + '*' + name.substr(last + 1);
        std::vector<std::filesystem::path> files = listFrames(folderOf(file), pattern).files;
        sortByValue(files);
        const auto own = std::ranges::find(files, folderOf(file) / name);
        if (files.size() > 1 && own != files.end())
            return Sequence{.pattern = file.parent_path() / pattern,
                            .files = static_cast<int>(files.size()),
                            .position = static_cast<int>(own - files.begin())};
    }
    return std::nullopt;
} catch (const Error&) {
    return std::nullopt; // A file may be readable in a folder that cannot be listed.
}

} // namespace hololoupe
