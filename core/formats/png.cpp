#include "core/formats/format.h"
#include "core/formats/picture_source.h"
#include "core/formats/samples.h"
#include "core/recipe/recipe_json.h"
#include <cstdlib>
#include <spng.h>

namespace hololoupe {
namespace {

using PngContext = std::unique_ptr<spng_ctx, void (*)(spng_ctx*)>;

PngContext createPngContext() {
    PngContext context(spng_ctx_new(0), spng_ctx_free);
    if (!context)
        throw std::bad_alloc();
    return context;
}

void checkPng(int status) {
    if (status == SPNG_EMEM)
        throw std::bad_alloc();
    if (status != SPNG_OK)
        throw Error("the PNG file is cut short or damaged ({})", spng_strerror(status));
}

class PngReader {
public:
    explicit PngReader(InputFile file) : file_(std::move(file)) {
        spng_set_png_stream(context_.get(), readBytes, this);
        spng_set_chunk_limits(context_.get(), 4 * maxRecipeBytes, 8 * maxRecipeBytes);
    }

    /// The stored values, with no gamma, colour profile or transparency applied.
    std::vector<Image> planes() {
        constexpr int bestDeflateRatio = 1032;
        const Size size = checkedSize(bigEndian(file_.read(16, 4)), bigEndian(file_.read(20, 4)));
        file_.requirePlausible(size.area() * bigEndian(file_.read(24, 1)) / 8, bestDeflateRatio);

        spng_ihdr header{};
        checkPng(spng_get_ihdr(context_.get(), &header));
        const bool needsExpanding = header.color_type == SPNG_COLOR_TYPE_INDEXED || header.bit_depth < 8;
        const int layout = needsExpanding ? SPNG_FMT_RGB8 : SPNG_FMT_PNG;
        const SampleType type{.bits = std::max<int>(header.bit_depth, 8)};
        std::size_t bytes = 0;
        checkPng(spng_decoded_image_size(context_.get(), layout, &bytes));
        const std::size_t samples = bytes / (type.bits / 8);
        Image::Samples pixels = type.allocate(samples);
        checkPng(spng_decode_image(context_.get(), writableBytes(pixels).data(), bytes, layout, 0));
        checkPng(spng_decode_chunks(context_.get())); // This reads the last checksum, and the file's end.
        return planesOfPixels(std::move(pixels), size, samples / size.area());
    }

    std::string record() {
        std::uint32_t count = 0;
        spng_get_text(context_.get(), nullptr, &count);
        std::vector<spng_text> texts(count);
        if (count == 0 || spng_get_text(context_.get(), texts.data(), &count) != SPNG_OK)
            return {};
        const auto found = std::ranges::find(texts, pngRecordKey, &spng_text::keyword);
        return found == texts.end() || !found->text ? "" : found->text;
    }

private:
    static int readBytes(spng_ctx* /*context*/, void* self, void* bytes, std::size_t count) try {
        auto& reader = *static_cast<PngReader*>(self);
        reader.file_.read(std::exchange(reader.offset_, reader.offset_ + count),
                          {static_cast<std::byte*>(bytes), count});
        return SPNG_OK;
    } catch (const Error&) {
        return SPNG_IO_EOF;
    }

    InputFile file_;
    std::uint64_t offset_ = 0;
    PngContext context_ = createPngContext();
};

} // namespace

Format pngFormat() {
    return {.name = "PNG",
            .signatures = {{"\x89PNG\r\n\x1a\n"}},
            .extensions = {".png"},
            .contents = Format::Contents::Picture,
            .open =
                [](InputFile file, const SourceOptions&) {
                    return sourceOfPlanes("PNG", PngReader(std::move(file)).planes());
                },
            .readRecord = [](InputFile file) { return PngReader(std::move(file)).record(); },
            .exported = {{.extensions = {".png"},
                          .title = "PNG: the picture as shown",
                          .createPictureWriter = createPngWriter,
                          .deepGreyTitle = "PNG: 16-bit grey"}}};
}

} // namespace hololoupe
