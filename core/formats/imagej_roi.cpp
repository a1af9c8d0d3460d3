#include "core/formats/imagej_roi.h"

#include "core/base/error.h"
#include "core/platform/atomic_file.h"

#include <bit>
#include <memory>
#include <zip.h>

namespace hololoupe {
namespace {

// The layout is that which ImageJ's RoiDecoder reads. All numbers are big-endian.
constexpr std::size_t roiHeaderBytes = 64;
constexpr int roiVersion = 228, roiHasSubPixels = 128;
enum RoiField {
    RoiVersion = 4,
    RoiTop = 8,
    RoiLeft = 10,
    RoiBottom = 12,
    RoiRight = 14,
    RoiCorners = 16,
    RoiOptions = 50,
    RoiSlice = 56
};

/// The comment at the end of an archive. ImageJ drops it when it saves the set again.
constexpr std::string_view roiSetComment = "Outlines by HoloLoupe";

void putBigEndian(std::string& bytes, std::size_t at, std::uint32_t value, int length) {
    for (int index = 0; index < length; ++index)
        bytes[at + index] = static_cast<char>(value >> (8 * (length - 1 - index)));
}

} // namespace

std::string roiOf(const NamedOutline& region) {
    // ImageJ counts from the corner of the first pixel, and not from its centre.
    Outline corners = region.outline;
    for (Point& corner : corners)
        corner = {corner.x + 0.5, corner.y + 0.5};
    const Region box = boundsOf(corners);
    const std::size_t count = corners.size();
    if (count > 0xffff)
        throw Error("an outline of {} corners is too long for ImageJ", count);
    std::string bytes = "Iout";
    bytes.resize(roiHeaderBytes + 12 * count);
    for (const auto& [field, value] : {std::pair{RoiVersion, roiVersion},
                                       {RoiTop, box.y},
                                       {RoiLeft, box.x},
                                       {RoiBottom, box.y + box.height - 1},
                                       {RoiRight, box.x + box.width - 1},
                                       {RoiCorners, static_cast<int>(count)},
                                       {RoiOptions, roiHasSubPixels}})
        putBigEndian(bytes, field, value, 2);
    putBigEndian(bytes, RoiSlice, region.slice, 4);
    for (std::size_t index = 0; index < count; ++index) {
        const auto [x, y] = corners[index];
        putBigEndian(bytes, roiHeaderBytes + 2 * index, std::lround(x) - box.x, 2);
        putBigEndian(bytes, roiHeaderBytes + 2 * (count + index), std::lround(y) - box.y, 2);
        putBigEndian(bytes, roiHeaderBytes + 4 * (count + index),
                     std::bit_cast<std::uint32_t>(static_cast<float>(x)), 4);
        putBigEndian(bytes, roiHeaderBytes + 4 * (2 * count + index),
                     std::bit_cast<std::uint32_t>(static_cast<float>(y)), 4);
    }
    return bytes;
}

void writeRoiSet(const std::filesystem::path& file, std::span<const NamedOutline> regions) {
    const auto require = [&](bool isDone) {
        if (!isDone)
            throw Error("{}: the archive could not be made", file.string());
    };
    // The archive is made in memory, so that the file is replaced in one step like any other.
    const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> memory(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
        zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr), zip_discard);
    require(archive != nullptr);
    zip_source_keep(memory.get());
    std::vector<std::string> entries(regions.size());
    for (std::size_t index = 0; index < regions.size(); ++index) {
        entries[index] = roiOf(regions[index]);
        zip_source_t* entry =
            zip_source_buffer(archive.get(), entries[index].data(), entries[index].size(), 0);
        require(zip_file_add(archive.get(), (regions[index].name + ".roi").c_str(), entry, 0) >= 0);
    }
    require(zip_close(archive.get()) == 0);
    static_cast<void>(archive.release()); // Closing has freed it.

    // libzip writes nothing for an archive without entries, which is only its closing record.
    std::string bytes = std::string("PK\5\6") + std::string(18, '\0');
    if (zip_stat_t status; !regions.empty()) {
        require(zip_source_stat(memory.get(), &status) == 0 && zip_source_open(memory.get()) == 0);
        bytes.resize(status.size);
        require(zip_source_read(memory.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
        zip_source_close(memory.get());
    }
    AtomicFile output(file);
    // The closing record ends with the length of the comment that follows it.
    bytes[bytes.size() - 2] = static_cast<char>(roiSetComment.size());
    output.write(bytes.append(roiSetComment));
    output.commit();
}

bool isOwnRoiSet(const InputFile& file) {
    return file.size() > roiSetComment.size() && file.read(0, 2) == "PK" &&
           file.read(file.size() - roiSetComment.size(), roiSetComment.size()) == roiSetComment;
}

} // namespace hololoupe
