#pragma once

#include "core/base/channel.h"
#include "core/base/names.h"
#include "core/recipe/fringes.h"
#include "core/recipe/optics.h"
#include "core/recipe/phase_settings.h"
#include "core/recipe/reading.h"
#include "core/recipe/roi.h"
#include "core/recipe/view.h"
#include "kernels/api/geometry.h"

#include "core/base/point.h"
#include "core/recipe/clean.h"
#include "core/recipe/kinds.h"
#include <filesystem>
#include <optional>
#include <vector>

namespace hololoupe {

inline constexpr std::size_t maxCleans = 100'000;
inline constexpr int maxPlanes = 8192;
inline constexpr int maxMovingWindow = 100'000;
inline constexpr int maxTwinRounds = 10'000;
/// Far beyond any set-up, and near enough that nothing overflows in single precision.
inline constexpr double farthestPlane = 1e4;

enum class Propagator {
    Angular, ///< The angular spectrum, which keeps the size of a pixel.
    Fresnel, ///< One FFT, whose pixels grow with z: for objects larger than the sensor.
};
template <>
inline constexpr std::array namesOf<Propagator> = {"angular", "fresnel"};

enum class Pad { Auto, None };
template <>
inline constexpr std::array namesOf<Pad> = {"auto", "none"};

/// In cycles per image width, both ends included.
struct Band {
    double low = 0;
    double high = 0;

    bool operator==(const Band&) const = default;
};

/// The stretch of depth that the slider covers and a sweep searches.
struct DepthRange {
    double from = 0;
    double to = 0;

    bool operator==(const DepthRange&) const = default;
};

/// What the hologram is divided by.
struct Background {
    enum class Kind {
        None,
        File, ///< An image, or the mean of a film or a folder.
        Mean, ///< Of the whole input, like the next.
        Median,
        Moving, ///< The mean of the `window` frames of the input around the one shown.
    };

    Kind kind = Kind::None;
    std::filesystem::path file;
    int window = 0;
    std::string dataset; ///< The array in the file, where that holds several.

    static Background from(const std::filesystem::path& file, const std::string& dataset = {}) {
        return file.empty() ? Background() : Background{Kind::File, file, 0, dataset};
    }
    /// True for the kinds that are made from the input itself.
    bool isOfInput() const { return kind != Kind::None && kind != Kind::File; }

    bool operator==(const Background&) const = default;
};
template <>
inline constexpr std::array namesOf<Background::Kind> = {"none", "file", "mean", "median", "moving"};

/// How an in-line hologram I is freed of its background B.
enum class BackgroundMethod {
    Divide,
    Subtract, ///< 1 + (I - B) / mean(B).
    Soften,   ///< (I / B)^0.8, as HoloTracker has it.
};
template <>
inline constexpr std::array namesOf<BackgroundMethod> = {"divide", "subtract", "soften"};

/// What the data was like, beyond its first file, when a recipe was saved. Zero or empty where that is
/// unknown.
struct MoreFingerprints {
    int files = 0; ///< Of a recording that has several.
    std::string background, dark;

    bool operator==(const MoreFingerprints&) const = default;
};

/// The settings that nobody gave, and that the recording therefore decides. The engine ignores these flags.
struct LeftOpen {
    bool mode = false;
    bool channel = false;
    bool mosaic = false;
    bool pedestal = false;
    bool flicker = false;
    bool flattening = false;
    bool sign = false; ///< Whether the phase is inverted.
    bool propagator = false;

    static constexpr LeftOpen all() { return {true, true, true, true, true, true, true, true}; }
    bool operator==(const LeftOpen&) const = default;
};

/// All that turns a recording into a result. The recording itself is never changed.
struct Recipe {
    std::filesystem::path input; ///< A file, a folder, or a name with a * for the number in a sequence.
    std::vector<std::filesystem::path> moreInputs; ///< Further files, whose frames follow.
    std::string fingerprint; ///< Of the input's first file, to tell when that has changed. May be empty.
    MoreFingerprints moreFingerprints; ///< Set for storing. Opening checks and clears them.
    Reading reading;
    Background background;
    BackgroundMethod backgroundMethod = BackgroundMethod::Divide;
    std::filesystem::path dark; ///< Empty for none.
    std::string darkDataset;
    Channel channel = Channel::Luma;
    Mosaic mosaic = Mosaic::None;
    double pedestal = 0; ///< Added to every sample of a recording whose background was already subtracted.
    bool cancelsFlicker = false; ///< Scales each normalised frame to a mean of 1.
    Optics optics;
    Mode mode = Mode::Inline;
    Sideband sideband;         ///< Off-axis.
    PhaseShifts shifts;        ///< Phase shifting.
    bool invertsPhase = false; ///< Takes the conjugate of a complex wave at the sensor, which also mirrors z.
    std::vector<FrequencyDisk> notches; ///< Taken out of the hologram, each with its mirror image.
    Propagator propagator = Propagator::Angular;
    int twinRounds = 0; ///< Of twin-image removal, in the plane z.
    Pad pad = Pad::Auto;
    std::optional<Band> band;
    double z = 0;
    std::optional<DepthRange> depthRange; ///< Else it follows from the optics.
    std::optional<int> planes;            ///< How many a sweep of the range takes.
    std::optional<Point> slicePoint;      ///< Where the XZ and YZ slices cross; else in the middle.
    std::optional<Region>
        crop; ///< The part of the result that is kept. All of the hologram still goes into it.
    std::vector<Clean> cleans;
    Flattening flattening;
    Unwrapping unwrapping = Unwrapping::Fast;
    Material material;
    double frameRate = 0;     ///< Of the recording, in place of the times that its file tells.
    std::vector<Roi> regions; ///< They are measured and drawn, and change no picture.
    LeftOpen leftOpen;        ///< A saved recipe holds what was chosen, and leaves nothing open.

    Background darkFrame() const { return Background::from(dark, darkDataset); }
    const Kind& kind() const { return kindOf(mode); }
    bool operator==(const Recipe&) const = default;
};

/// As the user's own choice. It also drops the source's distance, where the new mode has none.
void setMode(Recipe& recipe, Mode mode);

/// Takes from a recognised recipe the values of the settings that this one leaves open.
void takeChoices(Recipe& recipe, const Recipe& recognised);

/// After a user's edit: what it changed is no longer left open. Neither is what would move a clean or a crop.
void closeWhatChanged(Recipe& edited, const Recipe& before);

/// Ends "show alone", which is a way of looking and must not change what is counted or measured.
void showEverything(Recipe& recipe);

/// Without the regions and the frame rate, which change no picture.
Recipe pictureOnly(Recipe recipe);
/// The part of a recipe that reads a frame, with no background to fail or to wait for.
Recipe frameOnly(const Recipe& recipe);

/// The part of a recipe that makes the wave at the sensor, with the optics and the padding that propagate it.
Recipe beforeCleans(const Recipe& recipe);

/// One frame of each set where the mode makes a picture of several; else all of them.
std::vector<int> distinctFrames(const Recipe& recipe, std::vector<int> frames, int inputFrames);

/// Twin images are taken out of in-line holograms that are propagated by the angular spectrum.
bool canRemoveTwin(const Recipe& recipe);

/// The crop, or the whole image. Throws an Error for a crop that misses the image.
Region regionOf(const Recipe& recipe, Size size);

/// The pixel of regionOf() where the slices cross.
Point slicePointOf(const Recipe& recipe, Size size);

/// False for what can be shown before the wavelength and the pixel size are known.
bool needsOptics(const Recipe& recipe, View view);

/// Stand-ins will do, except for a view whose values are lengths.
bool hasOpticsFor(const Recipe& recipe, View view);

/// Depths that were found with stand-ins move when the optics change, so that the same objects stay sharp.
/// This gives their factor.
double depthFactorBetween(const Optics& before, const Optics& after);
void scaleDepthsShown(Recipe& recipe, double factor);
void scaleDepthsOfCleans(Recipe& recipe, double factor);

/// Throws an Error that names the first value that makes no sense. Optics may still be unknown.
void validate(const Recipe& recipe);

} // namespace hololoupe
