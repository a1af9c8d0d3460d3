#include "core/io/read/file_names.h"

#include "core/io/frame_source.h"
#include "core/model/error.h"

#include <QHash>
#include <QRegularExpression>
#include <QStringList>

#include <algorithm>

namespace hololoupe {
namespace {

QString textOfPath(const std::filesystem::path& path) {
    return QString::fromStdString(path.native());
}

/// The path in one letter case, with each run of digits replaced by what `replace` makes of it.
template <class Replace>
QString replacingNumbers(const std::filesystem::path& path, Replace replace) {
    const QString text = textOfPath(path).toCaseFolded();
    const auto isDigit = [](QChar letter) { return letter >= u'0' && letter <= u'9'; };
    QString result;
    for (const QChar *at = text.begin(), *end = text.end(); at != end;) {
        const QChar* number = std::find_if(at, end, isDigit);
        result += QStringView(at, number);
        at = std::find_if_not(number, end, isDigit);
        if (at != number)
            result += replace(QStringView(number, at));
    }
    return result;
}

/// A number that tells its length first sorts by its value, however long it is.
QString naturalKeyOf(const std::filesystem::path& path) {
    return replacingNumbers(path, [](QStringView digits) {
        while (digits.startsWith(u'0'))
            digits = digits.mid(1);
        return QString("0").append(QChar(static_cast<char16_t>(digits.size()))).append(digits);
    });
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

std::vector<std::vector<std::filesystem::path>> groupsAmong(const std::vector<std::filesystem::path>& files) {
    QHash<QString, std::size_t> groupOfShape;
    std::vector<std::vector<std::filesystem::path>> groups;
    for (const std::filesystem::path& file : files) {
        const QString shape =
            replacingNumbers(file.filename(), [](QStringView /*digits*/) { return QChar('0'); });
        if (!groupOfShape.contains(shape)) {
            groupOfShape[shape] = groups.size();
            groups.emplace_back();
        }
        groups[groupOfShape[shape]].push_back(file);
    }
    return groups;
}

std::vector<std::filesystem::path> outsidersAmong(const std::vector<std::filesystem::path>& files) {
    auto groups = groupsAmong(files);
    std::vector<std::filesystem::path> outsiders;
    if (std::erase_if(groups, [&](const auto& group) { return 2 * group.size() > files.size(); }) > 0)
        for (const auto& group : groups)
            outsiders.insert(outsiders.end(), group.begin(), group.end());
    return outsiders;
}

std::string someNamesOf(std::vector<std::filesystem::path> files) {
    constexpr std::size_t most = 3;
    sortNaturally(files);
    std::string names;
    for (std::size_t i = 0; i < std::min(files.size(), most); ++i)
        names += (i > 0 ? ", " : "") + files[i].filename().string();
    return files.size() > most ? fmt::format("{} and {} more", names, files.size() - most) : names;
}

std::filesystem::path folderOf(const std::filesystem::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

std::filesystem::path placeOf(const std::filesystem::path& file) {
    const std::filesystem::path place = absolute(file).lexically_normal();
    return place.has_filename() ? place : place.parent_path();
}

void sortNaturally(std::vector<std::filesystem::path>& files) {
    std::vector<std::pair<QString, std::filesystem::path>> keyed;
    keyed.reserve(files.size());
    for (std::filesystem::path& file : files) {
        QString key = naturalKeyOf(file);
        keyed.emplace_back(std::move(key), std::move(file));
    }
    std::sort(keyed.begin(), keyed.end());
    std::ranges::transform(keyed, files.begin(), [](auto& entry) { return std::move(entry.second); });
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
        sortNaturally(files);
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
