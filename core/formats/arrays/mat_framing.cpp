#include "core/formats/arrays/mat_framing.h"

#include "core/base/error.h"

#include <memory>
#include <zlib.h>

namespace hololoupe {

MatFraming::MatFraming(const InputFile& file) : file_(file) {
    constexpr std::uint64_t headerBytes = 128, tagBytes = 8, compressedType = 15;
    const auto numberOf = file.read(headerBytes - 2, 2) == "IM" ? littleEndian : bigEndian;
    for (std::uint64_t at = headerBytes; at < file.size();) {
        const std::uint64_t bytes = numberOf(file.read(at + 4, 4));
        file.require(at + tagBytes, bytes);
        variables_.push_back({at + tagBytes, bytes, numberOf(file.read(at, 4)) == compressedType});
        at += tagBytes + std::max<std::uint64_t>(bytes, 1);
    }
}

void MatFraming::requireChecksum(std::size_t variable) const {
    constexpr std::uint64_t pieceBytes = 1 << 16;
    if (variable >= variables_.size() || !variables_[variable].isCompressed)
        return;
    z_stream stream{};
    int status = inflateInit(&stream);
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, inflateEnd);
    std::vector<Bytef> unpacked(pieceBytes);
    const std::uint64_t end = variables_[variable].start + variables_[variable].bytes;
    for (std::uint64_t at = variables_[variable].start; at < end && status == Z_OK; at += pieceBytes) {
        std::string piece = file_.read(at, std::min(pieceBytes, end - at));
        stream.next_in = reinterpret_cast<Bytef*>(piece.data());
        for (stream.avail_in = piece.size(); stream.avail_in > 0 && status == Z_OK;) {
            stream.next_out = unpacked.data();
            stream.avail_out = unpacked.size();
            status = inflate(&stream, Z_NO_FLUSH);
        }
    }
    if (status != Z_STREAM_END)
        throw Error("the MAT-file is damaged ({})", stream.msg ? stream.msg : "a variable ends too early");
}

} // namespace hololoupe
