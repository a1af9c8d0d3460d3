#pragma once

#include <tiff.h>

#include <filesystem>
#include <string>
#include <vector>

namespace hololoupe::test {

struct PageFixture {
    int width = 2;
    int height = 1;
    int depth = 1;
    int bits = 8;
    int format = SAMPLEFORMAT_UINT;
    int photometric = PHOTOMETRIC_MINISBLACK;
    int samples = 1;
    bool planar = false;
    int compression = COMPRESSION_NONE;
    int rowsPerStrip = 16;
    int tileSide = 0; ///< Strips when 0.
    bool thumbnail = false;
    std::string description;
    double resolution = 0;
    std::vector<std::uint16_t> palette; ///< All reds, then all greens, then all blues.
    std::vector<std::string> chunks;    ///< The strips or tiles, before compression.
};

/// Writes with libtiff. Add "b" to the mode for big-endian, and "8" for BigTIFF.
void writeTiffFixture(const std::filesystem::path& path, const std::vector<PageFixture>& pages,
                      const char* mode = "w");

} // namespace hololoupe::test
