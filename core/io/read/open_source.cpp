#include "core/io/naming_file.h"
#include "core/io/read/file_names.h"
#include "core/io/read/file_stamp.h"
#include "core/io/read/formats.h"
#include "core/model/error.h"

#include <algorithm>
#include <array>

namespace hololoupe {
namespace {

using namespace std::string_view_literals;

struct Format {
    std::string_view signature;
    std::unique_ptr<FrameSource> (*open)(InputFile);
    std::size_t offset = 0;
};

constexpr std::array formats = {
    Format{"II*\0"sv, openTiff},
    Format{"MM\0*"sv, openTiff},
    Format{"II+\0"sv, openTiff}, // BigTIFF
    Format{"MM\0+"sv, openTiff},
    Format{"\x89PNG\r\n\x1a\n"sv, openPng},
    Format{"BM"sv, openBmp},
    Format{"\xff\xd8\xff"sv, openJpeg},
    Format{"P2"sv, openPnm},
    Format{"P3"sv, openPnm},
    Format{"P5"sv, openPnm},
    Format{"P6"sv, openPnm},
    Format{"\x93NUMPY"sv, openNpy},
    Format{"HOLO"sv, openHolo},
    Format{"CI"sv, openCine},
    Format{"AVI "sv, openVideo, 8},
    Format{"\x1a\x45\xdf\xa3"sv, openVideo}, // Matroska
    Format{"ftyp"sv, openVideo, 4},          // MP4 and MOV
    Format{"moov"sv, openVideo, 4},          // Older MOV
    Format{"mdat"sv, openVideo, 4},
    Format{"wide"sv, openVideo, 4},
};

std::unique_ptr<FrameSource> openByContent(InputFile file) {
    if (file.size() == 0)
        throw Error("the file is empty");
    const std::string start = file.read(0, std::min<std::uint64_t>(file.size(), 16));
    for (const auto& [signature, open, offset] : formats)
        if (start.find(signature, offset) == offset)
            return open(std::move(file));
    throw Error("the format is not known: it is not TIFF, PNG, BMP, JPEG, PGM, PPM, NumPy, Holovibes, "
                "Phantom cine, AVI, MP4, MOV or MKV");
}

/// Does for every format what none should have to repeat.
class NamedSource final : public FrameSource {
public:
    explicit NamedSource(const std::filesystem::path& path)
        : path_(path), stamp_(path),
          source_(namingFile(path, [&] { return openByContent(InputFile(path)); })) {}

    const SourceInfo& info() const override { return source_->info(); }

    Image read(int frame, Channel channel) override {
        requireUnchanged();
        Image image = namingFile(path_, [&] {
            if (frame < 0 || frame >= info().frames)
                throw Error("there is no frame {}: the frames are 0 to {}", frame, info().frames - 1);
            return source_->read(frame, channel);
        });
        requireUnchanged();
        return image;
    }

    void requireUnchanged() const override { stamp_.requireCurrent(path_); }

private:
    std::filesystem::path path_;
    FileStamp stamp_;
    std::unique_ptr<FrameSource> source_;
};

} // namespace

std::unique_ptr<FrameSource> openOneFile(const std::filesystem::path& path) {
    return std::make_unique<NamedSource>(path);
}

std::unique_ptr<FrameSource> openSource(const std::filesystem::path& path) {
    std::error_code unreadable; // Opening it as a file will tell the cause.
    if (is_directory(path, unreadable))
        return openFolder(path, std::nullopt);
    if (isPattern(path))
        return openFolder(folderOf(path), path.filename().string());
    return openOneFile(path);
}

} // namespace hololoupe
