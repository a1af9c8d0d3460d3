#pragma once

#include "core/model/channel.h"
#include "core/model/frame_names.h"
#include "core/model/image.h"
#include "core/model/optics.h"
#include "core/model/warning.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace hololoupe {

/// What a file says about itself, known without decoding its pixels.
struct SourceInfo {
    std::string format;  ///< "TIFF", "PNG", ...
    std::string samples; ///< As stored: "uint8", "uint12", "int16", "float32", "complex128", ...
    Size size;
    int frames = 1;
    bool colour = false;
    bool complex = false;
    Optics optics;             ///< As far as the file tells them.
    bool isCalibrated = false; ///< Its pixel is in the object's space, and includes any magnification.
    std::optional<double> z;   ///< The plane that the file was recorded for.
    double frameRate = 0;      ///< Frames a second; 0 when not told.
    FrameNumbers numbers;
    Warnings warnings; ///< What is odd about the file, short of making it unreadable.
};

/// The frames of one input, read on demand. One thread at a time may use it.
class FrameSource {
public:
    virtual ~FrameSource() = default;

    virtual const SourceInfo& info() const = 0;

    /// The stored values, with no gamma or rescaling. Throws an Error that names the file and the cause.
    virtual Image read(int frame, Channel channel) = 0;

    /// For a folder or a sequence: appends the files that have been completed since, and never one that is
    /// still being written. True when info() has changed.
    virtual bool rescan() { return false; }
    /// Throws an Error that names a file which was written to since it was opened.
    virtual void requireUnchanged() const {}

    /// The name of the file that holds a frame, where each has its own.
    virtual std::string nameOf(int /*frame*/) const { return {}; }
};

/// A file, a folder, or a name with a * for the number in a sequence. Recognises the format by the content.
/// Throws an Error that names the file and the cause.
std::unique_ptr<FrameSource> openSource(const std::filesystem::path& path);

/// The frames of several files, in the order given.
std::unique_ptr<FrameSource> openSources(const std::vector<std::filesystem::path>& files);

struct Sequence {
    std::filesystem::path pattern; ///< For openSource().
    int files = 0;
    int position = 0; ///< Of the file that was asked about.
};

/// The numbered files that this one belongs to, if there are others.
std::optional<Sequence> sequenceAround(const std::filesystem::path& file);

} // namespace hololoupe
