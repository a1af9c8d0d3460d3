#include "core/io/fingerprint.h"

#include "core/io/film/members.h"
#include "core/io/frame_source.h"
#include "core/io/read/input_file.h"
#include "core/io/read/own_exports.h"
#include "core/model/error.h"

#include <QCryptographicHash>

#include <algorithm>
#include <functional>

namespace hololoupe {
namespace {

/// The Python module has no Qt, and repeats this in _fingerprint.py.
std::string fingerprintOfFirst(std::vector<std::filesystem::path> files) {
    if (files.empty())
        return {};
    sortNaturally(files);
    try {
        const InputFile file(files.front());
        const std::uint64_t piece = std::min<std::uint64_t>(file.size(), 64 << 10),
                            last = file.size() - piece;
        return fmt::format(
            "{}-{}", file.size(),
            digestOf(file.read(0, piece) + file.read(last / 2, piece) + file.read(last, piece)));
    } catch (const Error&) {
        return {};
    }
}

std::vector<std::filesystem::path> recordedFilesOf(const std::filesystem::path& input) {
    const std::vector<std::filesystem::path> files = membersOf(input);
    const std::vector<std::filesystem::path> recordings = files.size() > 1 ? recordingsAmong(files) : files;
    return recordings.empty() ? files : recordings;
}

int fileCountOf(const Recipe& recipe) {
    return static_cast<int>(std::ssize(recordedFilesOf(recipe.input)) +
                            std::ranges::count_if(recipe.moreInputs, std::not_fn(isMissing)));
}

/// Its files are averaged, so their number counts too.
std::string correctionFingerprintOf(const std::filesystem::path& correction) {
    const std::vector<std::filesystem::path> files = recordedFilesOf(correction);
    return fingerprintOfFirst(files) + (files.size() > 1 ? fmt::format("-{}", files.size()) : "");
}

} // namespace

std::string digestOf(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)),
                                    QCryptographicHash::Sha1)
        .left(8)
        .toHex()
        .toStdString();
}

std::string fingerprintOf(const std::filesystem::path& input) {
    return fingerprintOfFirst(recordedFilesOf(input));
}

bool hasChangedSince(const std::string& fingerprint, const std::filesystem::path& input) {
    // A stored recipe may hold the fingerprint of an export that comes first in its folder.
    return !fingerprint.empty() && fingerprint != fingerprintOf(input) &&
           fingerprint != fingerprintOfFirst(membersOf(input));
}

Recipe withMoreFingerprints(Recipe recipe) {
    if (!recipe.fingerprint.empty()) {
        const int files = fileCountOf(recipe);
        recipe.moreFingerprints = {files > 1 ? files : 0, correctionFingerprintOf(recipe.background.file),
                                   correctionFingerprintOf(recipe.dark)};
    }
    return recipe;
}

std::optional<std::string> changeOfRecording(const Recipe& stored) {
    if (hasChangedSince(stored.fingerprint, stored.input))
        return "has changed";
    if (const int then = stored.moreFingerprints.files; then > 0 && !stored.fingerprint.empty())
        if (const int now = fileCountOf(stored); now < then)
            return fmt::format("has changed from {} files to {}", then, now);
    return std::nullopt;
}

std::vector<std::filesystem::path> changedCorrectionsOf(const Recipe& stored) {
    std::vector<std::filesystem::path> changed;
    for (const auto& [file, fingerprint] :
         {std::pair{stored.background.file, stored.moreFingerprints.background},
          {stored.dark, stored.moreFingerprints.dark}})
        if (!stored.fingerprint.empty() && !fingerprint.empty() && !file.empty() && !isMissing(file) &&
            fingerprint != correctionFingerprintOf(file))
            changed.push_back(file);
    return changed;
}

} // namespace hololoupe
