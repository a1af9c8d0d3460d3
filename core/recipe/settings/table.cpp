// Every setting of a recipe. A new one is a member of Recipe and a row here.
#include "core/recipe/settings/codecs.h"

namespace hololoupe {
namespace {

using namespace codecs;
constexpr auto fringesAndPhase = Setting::Group::FringesAndPhase;
constexpr auto onlyPicture = Setting::Outdates::Picture;
constexpr auto files = Setting::Group::Files;
constexpr auto wholeReading = Setting::Outdates::Reading;
using Panel = Setting::Panel;
using Spelt = Setting::Spelt;

template <bool Kind::*trait>
bool kindHas(const Recipe& recipe) {
    return recipe.kind().*trait;
}

constexpr Setting::Scope forSideband{kindHas<&Kind::hasCarrier>, "The sideband is ignored"};
constexpr Setting::Scope forSteps{kindHas<&Kind::combinesFrames>, "The phase steps are ignored"};

/// A pixel that is not square keeps its shape.
void keepPixelShape(Recipe& recipe, const Recipe& before) {
    if (before.optics.pixel > 0)
        recipe.optics.pixelY *= recipe.optics.pixel / before.optics.pixel;
}

void dropIdleSource(Recipe& recipe, const Recipe& /*before*/) {
    if (!recipe.kind().hasPointSource)
        recipe.optics.sourceDistance = 0;
}

void takeAsPointSource(Recipe& recipe, const Recipe& /*before*/) {
    if (recipe.optics.sourceDistance > 0 && recipe.mode == Mode::Inline)
        setMode(recipe, Mode::PointSource);
}

/// An array that is named without a file lies in the input.
std::filesystem::path inputHolding(const Recipe& recipe, const std::string& dataset) {
    std::error_code unknown;
    if (!recipe.moreInputs.empty() || is_directory(recipe.input, unknown) ||
        recipe.input.string().find('*') != std::string::npos)
        throw Error("each of the input's files has its own array {}: treat each as a recording with --each, "
                    "or name the file or the folder to average",
                    dataset);
    return recipe.input;
}

void findBackgroundInInput(Recipe& recipe, const Recipe& /*before*/) {
    if (recipe.background.file.empty() && !recipe.background.dataset.empty())
        recipe.background =
            Background::from(inputHolding(recipe, recipe.background.dataset), recipe.background.dataset);
}

void findDarkInInput(Recipe& recipe, const Recipe& /*before*/) {
    if (recipe.dark.empty() && !recipe.darkDataset.empty())
        recipe.dark = inputHolding(recipe, recipe.darkDataset);
}

void forgetDarkDataset(Recipe& recipe, const Recipe& /*before*/) {
    recipe.darkDataset.clear();
}

/// A carrier names one of the two sidebands.
void settleSign(Recipe& recipe, const Recipe& /*before*/) {
    recipe.leftOpen.sign = recipe.leftOpen.sign && !recipe.sideband.carrier;
}

} // namespace

// clang-format off
const std::vector<Setting>& recipeSettings() {
    static const std::vector<Setting> settings = {
        {.option = "wavelength", .key = "optics.wavelength",
         .value = at<&Recipe::optics, &Optics::wavelength>(positiveLength({"the wavelength", 1e-13, 1})),
         .help = "In vacuum, with its unit: 532nm"},
        {.option = "pixel", .key = "optics.pixel",
         .value = at<&Recipe::optics, &Optics::pixel>(positiveLength({"the pixel size", 1e-13, 1})),
         .help = "The camera's pixel, with its unit: 2.2um",
         .follow = keepPixelShape},
        {.option = "pixel-y", .key = "optics.pixel_y",
         .value = at<&Recipe::optics, &Optics::pixelY>(positiveLength({"the pixel's height", 1e-13, 1})),
         .help = "The pixel's height, where it is not square"},
        {.option = "magnification", .key = "optics.magnification",
         .value = at<&Recipe::optics, &Optics::magnification>(number({"the magnification", 1e-4, 1e7})),
         .help = "Of the objective (default 1)",
         .spelt = Spelt::WithOptics},
        {.option = "index", .key = "optics.index",
         .value = at<&Recipe::optics, &Optics::index>(number({"the refractive index", 0.01, 100})),
         .help = "The medium's refractive index (default 1)",
         .spelt = Spelt::WithOptics},
        {.option = "in-pixels", .key = "in_pixels",
         .value = at<&Recipe::optics, &Optics::usesStandIns>(onOff()),
         .help = "Focus and clean without the wavelength or the pixel size, and measure in pixels",
         .helpToSwitchOff = "Need both (default)"},
        {.option = "frame-rate", .key = "frame_rate",
         .value = at<&Recipe::frameRate>(number({"the frame rate", 0, 1e12})),
         .help = "Frames a second of the recording (default 0, for what its file tells)",
         .outdates = onlyPicture},
        {.option = "mode", .key = "mode",
         .value = at<&Recipe::mode>(choice<Mode>("MODE")),
         .help = listOfNames<Mode>() + " (default auto)",
         .open = &LeftOpen::mode, .spelt = Spelt::Always, .follow = dropIdleSource},
        {.option = "source-distance", .key = "source_distance",
         .value = at<&Recipe::optics, &Optics::sourceDistance>(
             positiveLength({"the source's distance", 1e-9, farthestPlane})),
         .help = "From a point source to the sensor",
         .follow = takeAsPointSource},
        {.option = "propagator", .key = "propagator",
         .value = at<&Recipe::propagator>(choice<Propagator>("NAME")),
         .help = "angular, or fresnel for an object larger than the sensor (default auto)",
         .open = &LeftOpen::propagator,
         .control = {Panel::Wave, "Propagator",
                     "The angular spectrum suits microscopes. The Fresnel transform suits a far object that "
                     "is larger than the sensor: its pixels grow with the depth.",
                     {"Angular spectrum", "Fresnel"}}},
        {.option = "background", .key = "background",
         .value = at<&Recipe::background>(background()),
         .help = "To divide by, or the empty hologram: a file, a folder, mean, median, moving:N or none",
         .scope = {kindHas<&Kind::usesBackground>, "The background is ignored"}},
        {.option = "background-method", .key = "background_method",
         .value = at<&Recipe::backgroundMethod>(choice<BackgroundMethod>("METHOD")),
         .help = "divide (default), subtract, or soften, which is HoloTracker's division",
         .scope = {kindHas<&Kind::isInline>, "The background is divided by"},
         .control = {Panel::Recording, "Method",
                     "Dividing is right for light. The other two reproduce HoloTracker's results.",
                     {"Divide", "Subtract", "Divide, to the power 0.8"}}},
        {.option = "flicker", .key = "cancel_flicker",
         .value = at<&Recipe::cancelsFlicker>(onOff()),
         .help = "Match each frame's exposure to the background's (default auto)",
         .open = &LeftOpen::flicker, .scope = {kindHas<&Kind::usesBackground>, "Flicker is not cancelled"},
         .control = {Panel::Recording, "Match the exposures",
                     "Scales every frame to the brightness of the background, which also cancels laser "
                     "flicker."}},
        {.option = "pedestal", .key = "pedestal",
         .value = at<&Recipe::pedestal>(number({"the pedestal", 0, 1e30})),
         .help = "A level to add, where a background was already subtracted (default auto)",
         .open = &LeftOpen::pedestal,
         .control = {Panel::Recording, "Pedestal",
                     "An even level that is added, since a background was already subtracted from these "
                     "frames."}},
        {.option = "dark", .key = "dark",
         .value = at<&Recipe::dark>(optionalFile()),
         .help = "An image with no light to subtract, or none",
         .scope = {kindHas<&Kind::holdsCounts>, "The dark frame is ignored"}, .follow = forgetDarkDataset},
        {.option = "channel", .key = "channel",
         .value = at<&Recipe::channel>(choice<Channel>("CHANNEL")),
         .help = listOfNames<Channel>() + ", of a colour file or mosaic (default auto)",
         .open = &LeftOpen::channel},
        {.option = "bayer", .key = "bayer",
         .value = at<&Recipe::mosaic>(choice<Mosaic>("PATTERN")),
         .help = listOfNames<Mosaic>() + ", of a raw colour mosaic (default auto)",
         .open = &LeftOpen::mosaic},
        {.option = "band", .key = "band",
         .value = at<&Recipe::band>(orElse("none", band())),
         .help = "Band-pass in cycles per image width, or none",
         .outdates = onlyPicture},
        {.option = "pad", .key = "pad",
         .value = at<&Recipe::pad>(choice<Pad>("PAD")),
         .help = "auto (default), or none for a periodic image"},
        {.option = "z", .key = "z",
         .value = at<&Recipe::z>(length({"z", -farthestPlane, farthestPlane})),
         .help = "The plane shown (default 0). The command line takes auto, and focuses",
         .outdates = onlyPicture, .spelt = Spelt::WithOptics},
        {.option = "z-range", .key = "z_range",
         .value = at<&Recipe::depthRange>(orElse("auto", depthRange())),
         .help = "The depths to search or slide through (default: from the optics)",
         .outdates = onlyPicture},
        {.option = "planes", .key = "planes",
         .value = at<&Recipe::planes>(orElse("auto", whole({"the number of planes", 2, maxPlanes}))),
         .help = "How many planes of the range a stack, a slice or all-in-focus takes",
         .outdates = onlyPicture},
        {.option = "slice", .key = "slice",
         .value = at<&Recipe::slicePoint>(orElse("auto", point())),
         .help = "Where the xz and yz slices cross (default: the middle)",
         .outdates = onlyPicture},
        {.option = "crop", .key = "crop",
         .value = at<&Recipe::crop>(orElse("none", region("the crop"))),
         .help = "The part of the result to keep, or none",
         .outdates = onlyPicture},

        {.option = "dataset", .key = "dataset",
         .value = at<&Recipe::reading, &Reading::dataset>(arrayName()),
         .help = "Which array of a .mat, HDF5 or .npz file, where several are images",
         .group = files, .outdates = wholeReading},
        {.option = "select", .key = "select",
         .value = at<&Recipe::reading, &Reading::selection>(spelt("AXIS=N,...", parseSelection, selectionText)),
         .help = "Which part of a stack, from 0: channel=1,position=0; or stored, for all planes as they lie",
         .group = files, .outdates = wholeReading},
        {.option = "raw", .key = "raw",
         .value = at<&Recipe::reading, &Reading::raw>(
             orElse("none", spelt("WxH:TYPE[:HEADER]", parseRawLayout, rawLayoutText))),
         .help = "The layout of a file with no header of its own: 1280x1024:uint16",
         .group = files, .outdates = wholeReading},
        {.option = "middle", .key = "middle",
         .value = at<&Recipe::reading, &Reading::middle>(orElse("none", spelt("WxH", parseSize, sizeText))),
         .help = "Read only this much of the middle of each frame, or none",
         .group = files, .outdates = wholeReading},
        {.option = "background-dataset", .key = "background_dataset",
         .value = at<&Recipe::background, &Background::dataset>(arrayName()),
         .help = "The array that is the background, in its file or else in the input",
         .group = files, .follow = findBackgroundInInput},
        {.option = "dark-dataset", .key = "dark_dataset",
         .value = at<&Recipe::darkDataset>(arrayName()),
         .help = "The same for the dark frame",
         .group = files, .follow = findDarkInInput},

        {.option = "carrier", .key = "sideband.carrier",
         .value = at<&Recipe::sideband, &Sideband::carrier>(orElse("auto", carrier())),
         .help = "Of an off-axis hologram, in cycles a pixel, or auto (default)",
         .group = fringesAndPhase, .scope = forSideband, .follow = settleSign},
        {.option = "sideband-radius", .key = "sideband.radius",
         .value = at<&Recipe::sideband, &Sideband::radius>(
             orElse("auto", number({"the sideband's radius", 1e-4, 0.5, " cycles a pixel"}))),
         .help = "In cycles a pixel, or auto (default)",
         .group = fringesAndPhase, .scope = forSideband},
        {.option = "soft-sideband", .key = "sideband.soft",
         .value = at<&Recipe::sideband, &Sideband::isSoft>(onOff()),
         .help = "Fade the sideband's edge, which avoids ringing (default on)",
         .group = fringesAndPhase, .scope = forSideband,
         .control = {Panel::Wave, "Soft edge",
                     "Fades the sideband's edge, so that sharp steps do not ring."}},
        {.option = "steps", .key = "shifts.steps",
         .value = at<&Recipe::shifts, &PhaseShifts::steps>(
             numbers("A,B,C,...", {"a phase step", -1e5, 1e5, "°"})),
         .help = "Of phase shifting, in degrees, or auto (default)",
         .group = fringesAndPhase, .scope = forSteps},
        {.option = "set-frames", .key = "shifts.frames",
         .value = at<&Recipe::shifts, &PhaseShifts::frames>(
             orElse("auto", whole({"the number of phase steps", 3, maxShiftedFrames}))),
         .help = "How many phase-shifted frames make a set (default all)",
         .group = fringesAndPhase, .scope = forSteps},
        {.option = "invert-phase", .key = "invert_phase",
         .value = at<&Recipe::invertsPhase>(onOff()),
         .help = "Take the other sideband, which also mirrors z",
         .group = fringesAndPhase, .open = &LeftOpen::sign,
         .scope = {[](const Recipe& recipe) { return !recipe.kind().isInline; }, "The phase is not inverted"},
         .spelt = Spelt::Always,
         .control = {Panel::Wave, "Flip the phase",
                     "Fringes cannot tell a wave from its conjugate. Flip it if cells look like pits. This "
                     "also mirrors the depth."},
         .helpToSwitchOff = "Keep the sideband with positive x (default: the one that raises objects)"},
        {.option = "notch", .key = "notches",
         .value = eachAt<&Recipe::notches>(notch()),
         .help = "Take out parasitic fringes, in cycles a pixel; repeatable",
         .group = fringesAndPhase},
        {.option = "twin-rounds", .key = "twin_rounds",
         .value = at<&Recipe::twinRounds>(whole({"the number of twin rounds", 0, maxTwinRounds})),
         .help = "Rounds of twin-image removal, such as 50 (default 0)",
         .group = fringesAndPhase, .outdates = onlyPicture,
         .scope = {canRemoveTwin, "No twin image is removed",
                   "that needs an in-line hologram and the angular spectrum"},
         .control = {Panel::Wave, "Rounds",
                     "More rounds reach fainter and larger objects."}},
        {.option = "flatten", .key = "flatten.order",
         .value = at<&Recipe::flattening, &Flattening::order>(
             orElse("none", whole({"the order of flattening", 0, maxFlatteningOrder}))),
         .help = "The order of a polynomial fitted to the background's phase, or none",
         .group = fringesAndPhase, .open = &LeftOpen::flattening},
        {.option = "flatten-region", .key = "flatten.regions",
         .value = eachAt<&Recipe::flattening, &Flattening::regions>(region("a background region")),
         .help = "Where there is only background; repeatable (default: found)",
         .group = fringesAndPhase, .outdates = onlyPicture,
         .scope = {[](const Recipe& recipe) { return recipe.flattening.order.has_value(); },
                   "Nothing is flattened", "no order is given to flatten with"}},
        {.option = "unwrap", .key = "unwrap",
         .value = at<&Recipe::unwrapping>(choice<Unwrapping>("METHOD")),
         .help = listOfNames<Unwrapping>() + " (default fast)",
         .group = fringesAndPhase, .outdates = onlyPicture,
         .control = {Panel::Phase, "Unwrapping",
                     "Both add only whole turns. Where they disagree, the phase is too steep or too noisy to "
                     "be sure of.",
                     {"Fast", "Quality-guided"}}},
        {.option = "index-step", .key = "material.index_step",
         .value = at<&Recipe::material, &Material::indexStep>(number({"the index step", -100, 100})),
         .help = "For a height: the object's index less the medium's",
         .group = fringesAndPhase,
         .control = {Panel::Phase, "Index step",
                     "The object's refractive index less the medium's: about 0.04 for a cell."}},
        {.option = "reflection", .key = "material.reflects",
         .value = at<&Recipe::material, &Material::reflects>(onOff()),
         .help = "For a height: the light is reflected by the surface (default off)",
         .group = fringesAndPhase,
         .control = {Panel::Phase, "In reflection",
                     "The light goes to the surface and back, rather than through the object."}},
        {.option = "increment", .key = "material.increment",
         .value = at<&Recipe::material, &Material::increment>(
             number({"the refractive increment", 1e-3, 100, " mL/g"})),
         .help = "For dry mass: the refractive increment in mL/g (default 0.18)",
         .group = fringesAndPhase, .outdates = onlyPicture,
         .control = {Panel::Phase, "Increment",
                     "The refractive increment for dry mass, in mL/g: 0.18 to 0.21 for protein."}},
    };
    return settings;
}
// clang-format on

} // namespace hololoupe
