#pragma once

#include "core/film/sources.h"
#include "core/formats/frame_source.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

namespace hololoupe::test {

using Floats = std::vector<float>;

inline Floats valuesOf(const std::filesystem::path& file, int frame = 0, Channel channel = Channel::Luma) {
    return openSource(file)->read(frame, channel).toFloats();
}

/// Why the file's first frame cannot be had; nothing when it can.
inline QString refusalOf(const std::filesystem::path& file) {
    return messageOf([&] { valuesOf(file); });
}

template <class Sample>
std::string bytesOf(const std::vector<Sample>& samples) {
    return {reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(Sample)};
}

} // namespace hololoupe::test
