#include "core/formats/format.h"
#include "core/formats/picture_source.h"
#include <turbojpeg.h>

namespace hololoupe {
namespace {

/// libjpeg makes up the pixels that it cannot decode, and only warns. Stray bytes between segments lose none.
void checkJpeg(tjhandle decoder, int status) {
    if (status == 0)
        return;
    const std::string_view message = tjGetErrorStr2(decoder);
    const bool losesPixels =
        message.starts_with("Premature") ||
        (message.starts_with("Corrupt") && message.find("extraneous") == std::string_view::npos);
    if (losesPixels || tjGetErrorCode(decoder) == TJERR_FATAL)
        throw Error("the JPEG file is cut short or damaged ({})", message);
}

std::unique_ptr<FrameSource> openJpeg(InputFile file, const SourceOptions& /*options*/) {
    const std::string stored = file.read(0, file.size());
    // libjpeg tells only its first warning, which could hide that the image's end is missing.
    if (stored.find("\xff\xd9", stored.find("\xff\xda")) == std::string::npos)
        throw Error("the file is cut short: it ends after {} bytes", stored.size());

    const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
    const auto* bytes = reinterpret_cast<const unsigned char*>(stored.data());
    int width = 0, height = 0, subsampling = 0, colours = 0;
    checkJpeg(decoder.get(), tjDecompressHeader3(decoder.get(), bytes, stored.size(), &width, &height,
                                                 &subsampling, &colours));
    if (colours == TJCS_CMYK || colours == TJCS_YCCK)
        throw Error("a JPEG file in a printer's CMYK cannot be read: save it as grey or RGB");
    const Size size = checkedSize(width, height);
    constexpr int mostPixelsPerByte = 8 * 64; // A block of 8 x 8 takes at least one bit.
    file.requirePlausible(size.area(), mostPixelsPerByte);

    const TJPF layout = colours == TJCS_GRAY ? TJPF_GRAY : TJPF_RGB;
    Pixels<std::uint8_t> pixels(size.area() * tjPixelSize[layout]);
    checkJpeg(decoder.get(), tjDecompress2(decoder.get(), bytes, stored.size(), pixels.data(), width, 0,
                                           height, layout, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS));
    return sourceOfPlanes("JPEG", planesOfPixels(std::move(pixels), size, tjPixelSize[layout]));
}

} // namespace

Format jpegFormat() {
    return {"JPEG", {{"\xff\xd8\xff"}}, {".jpg", ".jpeg"}, Format::Contents::Picture, openJpeg};
}

} // namespace hololoupe
