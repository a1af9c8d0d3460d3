#include "core/io/read/formats.h"
#include "core/io/read/samples.h"
#include "core/model/error.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <limits>

namespace hololoupe {
namespace {

/// The member under whichever of its spellings is there.
QJsonValue holoMember(const QJsonValue& object, std::initializer_list<const char*> spellings) {
    for (const QString key : spellings)
        if (QJsonValue member = object[key]; !member.isUndefined())
            return member;
    return QJsonValue::Undefined;
}

void takeHoloFooter(const QJsonValue& footer, SourceInfo& info) {
    const QJsonValue settings = holoMember(footer, {"compute_settings", "compute settings"});
    const QJsonValue rendering = holoMember(settings, {"image_rendering", "image rendering"});
    const QJsonValue about = holoMember(footer, {"info", "file_info", "file info"});
    const QJsonValue pitch = holoMember(about, {"pixel_pitch", "pixel_size", "pixel size"});

    // Up to version 3 the footer is flat.
    const auto number = [&](const QJsonValue& nested, const char* flatKey) {
        return nested.toDouble(footer[flatKey].toDouble());
    };
    info.optics.wavelength = std::max(0.0, number(rendering["lambda"], "lambda"));
    info.optics.pixel = std::max(0.0, number(pitch["x"], "pixel_size")) / 1e6;
    if (const double height = pitch["y"].toDouble() / 1e6; height > 0 && height != info.optics.pixel)
        info.optics.pixelY = height;
    const double z = number(holoMember(rendering, {"propagation_distance", "z_distance", "z distance"}), "z");
    if (z != 0)
        info.z = z;
    info.frameRate = std::max(0.0, holoMember(about, {"camera_fps", "input_fps", "input fps"}).toDouble());
}

class HoloSource final : public FrameSource {
public:
    explicit HoloSource(InputFile file) : file_(std::move(file)) {
        file_.require(0, headerBytes);
        type_.bits = static_cast<int>(file_.littleEndianAt(6, 2));
        if (type_.bits != 8 && type_.bits != 16)
            throw Error("the Holovibes file has {}-bit pixels, and only 8 and 16 can be read", type_.bits);
        bigEndian_ = file_.littleEndianAt(28, 1) != 0;
        info_ = {.format = "Holovibes",
                 .samples = type_.name(),
                 .size = checkedSize(file_.littleEndianAt(8, 4), file_.littleEndianAt(12, 4))};
        countFrames();
        readFooter();
    }

    const SourceInfo& info() const override { return info_; }

    Image read(int frame, Channel /*channel*/) override {
        Image::Samples samples = type_.allocate(info_.size.area());
        file_.read(offsetOf(frame), writableBytes(samples));
        if (bigEndian_)
            swapByteOrder(writableBytes(samples), type_.bits / 8);
        return {info_.size, std::move(samples)};
    }

private:
    static constexpr std::uint64_t headerBytes = 64;

    std::uint64_t frameBytes() const { return info_.size.area() * (type_.bits / 8); }
    std::uint64_t offsetOf(int frame) const { return headerBytes + frame * frameBytes(); }

    void countFrames() {
        file_.require(headerBytes, frameBytes());
        const std::uint64_t claimed = file_.littleEndianAt(16, 4);
        if (claimed == 0)
            throw Error("the Holovibes header claims 0 frames");
        const std::uint64_t present = (file_.size() - headerBytes) / frameBytes();
        info_.frames =
            static_cast<int>(std::min<std::uint64_t>({claimed, present, std::numeric_limits<int>::max()}));
        if (present < claimed)
            info_.warnings.push_back(missingFramesWarning(present, claimed));
    }

    void readFooter() {
        constexpr std::uint64_t longestFooter = 1 << 20;
        const std::uint64_t offset = offsetOf(info_.frames);
        const std::string text = file_.read(offset, std::min(file_.size() - offset, longestFooter));
        const QJsonDocument footer = QJsonDocument::fromJson(text.c_str());
        if (footer.isObject())
            takeHoloFooter(footer.object(), info_);
        else if (text.starts_with('{') && info_.warnings.empty())
            info_.warnings.push_back(
                {"damaged-metadata", "The file's footer is damaged, so the optics in it are lost."});
    }

    InputFile file_;
    SourceInfo info_;
    SampleType type_;
    bool bigEndian_ = false;
};

} // namespace

std::unique_ptr<FrameSource> openHolo(InputFile file) {
    return std::make_unique<HoloSource>(std::move(file));
}

} // namespace hololoupe
