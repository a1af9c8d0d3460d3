#include "core/formats/registry.h"
#include "core/base/naming_file.h"
#include "core/base/paths.h"
#include "core/platform/file_stamp.h"

namespace hololoupe {

Format pngFormat(), tiffFormat(), bmpFormat(), jpegFormat(), pnmFormat(), npyFormat(), holoFormat(),
    cineFormat(), videoFormat();

const std::vector<Format>& allFormats() {
    static const std::vector<Format> formats = {pngFormat(),  tiffFormat(), bmpFormat(),
                                                jpegFormat(), pnmFormat(),  npyFormat(),
                                                holoFormat(), cineFormat(), videoFormat()};
    return formats;
}

namespace {

const Format* findFormat(const std::function<bool(const Format&)>& fits) {
    const auto found = std::ranges::find_if(allFormats(), fits);
    return found == allFormats().end() ? nullptr : &*found;
}

std::unique_ptr<FrameSource> openByContent(InputFile file, const SourceOptions& options) {
    if (file.size() == 0)
        throw Error("the file is empty");
    const auto isNamed = [&](const Format& format) { return format.name == options.format; };
    if (const Format* format = options.format.empty() ? formatOf(file) : findFormat(isNamed))
        return format->open(std::move(file), options);
    std::vector<std::string> names(allFormats().size());
    std::ranges::transform(allFormats(), names.begin(), &Format::name);
    throw Error("the format is not known: it is not {}", eitherOf(names));
}

/// Checks the frame's number and the file's stamp for every format, and adds the path to its Errors.
class NamedSource final : public FrameSource {
public:
    NamedSource(const std::filesystem::path& path, const SourceOptions& options)
        : path_(path), stamp_(path),
          source_(namingFile(path, [&] { return openByContent(InputFile(path), options); })) {}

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

std::vector<const ExportFormat*> exportFormats() {
    std::vector<const ExportFormat*> formats;
    for (const Format& format : allFormats())
        if (format.exported)
            formats.push_back(&*format.exported);
    return formats;
}

const Format* formatOf(const InputFile& file) {
    const std::string start = file.read(0, std::min<std::uint64_t>(file.size(), 256));
    const auto isThere = [&](const Signature& mark) {
        return start.find(mark.bytes, mark.offset) == mark.offset;
    };
    return findFormat([&](const Format& format) { return std::ranges::any_of(format.signatures, isThere); });
}

const Format* formatByExtension(const std::filesystem::path& file) {
    const std::string extension = extensionOf(file);
    return findFormat(
        [&](const Format& format) { return std::ranges::count(format.extensions, extension) > 0; });
}

std::unique_ptr<FrameSource> openOneFile(const std::filesystem::path& path, const SourceOptions& options) {
    return std::make_unique<NamedSource>(path, options);
}

} // namespace hololoupe
