#pragma once

#include "core/engine/wave.h"
#include "core/recipe/recipe.h"
#include "core/recipe/recording.h"
#include "kernels/math/normalise.h"

#include <span>

namespace hololoupe {

math::SampleType sampleTypeOf(const Image& image);

/// An image that lies on a device must lie on this one.
void uploadSamples(Device& device, const Image& image, Memory& target);

/// Throws an Error that names the role, unless `other` is null or as large as the frame.
void requireSameSize(const Image& frame, const std::shared_ptr<const Image>& other, std::string_view role);

/// How a camera's samples are to be read.
struct Readout {
    int unlitSites = 0; ///< As unlitSitesOf() gives them.
    float pedestal = 0;
    BackgroundMethod method = BackgroundMethod::Divide;

    static Readout of(const Recipe& recipe) {
        return {unlitSitesOf(recipe.mosaic, recipe.channel), static_cast<float>(recipe.pedestal),
                recipe.kind().isInline ? recipe.backgroundMethod : BackgroundMethod::Divide};
    }
    bool operator==(const Readout&) const = default;
};

/// Interpolates the pixels of a colour mosaic that lie under another colour than the laser's.
void fillUnlitSites(Device& device, int unlitSites, Size size, bool isComplex, Buffer<float>& wave);

/// Uploads a recording and normalises it.
class HologramStage {
public:
    explicit HologramStage(Device& device) : device_(device) {}

    enum class Scaling {
        None,       ///< A field, as it is.
        Counts,     ///< Less the dark frame, over the background if there is one.
        ToMeanOfOne ///< The same, over its mean.
    };

    Wave update(const Recording& recording, Scaling scaling, Readout readout = {});

    /// The same for a camera's frames that differ only in their values, and have no colour mosaic.
    Wave updateBatch(std::span<const Recording> recordings, Scaling scaling, Readout readout);
    /// The frame's stored values, as floats.
    void showRaw(const Recording& recording, Region region, Buffer<float>& values);

    /// How many pixels of the last hologram were dead or not finite. Waits for the device.
    int repairedPixels() const;

private:
    math::FrameArgs upload(const Recording& recording);
    void normalise(math::FrameArgs args, Readout readout, std::size_t frameBytes);

    Device& device_;
    Recording uploaded_;         ///< With no index, which is nothing to the pixels.
    Pixels<std::byte> gathered_; ///< A batch's frames, so that they take one upload.
    Buffer<std::byte> samples_;
    Buffer<float> background_, dark_;

    std::optional<Readout> lightingFor_;                 ///< Empty while `lighting_` is stale.
    std::optional<std::pair<Scaling, Readout>> scaling_; ///< Empty while `wave_` is stale.
    Wave wave_;
    Buffer<float> values_;
    Buffer<math::Tally> lighting_, exposure_, repaired_;
};

} // namespace hololoupe
