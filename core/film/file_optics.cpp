#include "core/film/file_optics.h"

#include "core/base/json_reader.h"
#include "core/base/length.h"
#include "core/recipe/recipe_json.h"
#include "core/recipe/scale.h"

namespace hololoupe {
namespace {

bool differFromFile(double value, double ofFile) {
    return value > 0 && ofFile > 0 && std::abs(value / ofFile - 1) > 0.005;
}

} // namespace

std::optional<Optics> opticsOfExport(const std::filesystem::path& file, const Optics& stored) try {
    const std::optional<std::string> record = embeddedRecordOf(file);
    if (!record)
        return std::nullopt;
    const Recipe recipe = recipeFromJson(*record, file.parent_path());
    Optics optics = stored;
    optics.wavelength = recipe.optics.wavelength;
    optics.index = recipe.optics.index;
    // A small picture is enlarged to make room for its bars, and a figure may have any size.
    const nlohmann::json made = parseJson(*record)["export"];
    const bool mayBeEnlarged =
        std::ranges::any_of(std::array{"scale_bar", "colour_bar", "overlay", "split", "width_mm"},
                            [&](const char* key) { return made.contains(key); });
    const View view = fromName<View>(noteIn(*record, "view"));
    const bool keepsPixels =
        showsPlaces(view) && (!scaleFollowsDepth(recipe) || view == View::Raw || view == View::Hologram);
    if (keepsPixels && !mayBeEnlarged && recipe.optics.pixel > 0) {
        optics.pixel = recipe.optics.pitch();
        optics.pixelY = recipe.optics.pixelY / recipe.optics.magnification;
    }
    return optics;
} catch (const Error&) {
    return std::nullopt; // Damaged metadata must not keep the pixels from being shown.
}

Optics completed(Optics optics, const Optics& fromFile) {
    if (optics.wavelength == 0) {
        optics.wavelength = fromFile.wavelength;
        if (optics.index == 1)
            optics.index = fromFile.index;
    }
    if (optics.pixel == 0) {
        optics.pixel = fromFile.pixel;
        if (optics.pixelY == 0)
            optics.pixelY = fromFile.pixelY;
        if (optics.magnification == 1)
            optics.magnification = fromFile.magnification;
    }
    return optics;
}

std::optional<std::string> wavelengthConflict(const Optics& optics, const SourceInfo& source) {
    if (!differFromFile(optics.wavelength, source.optics.wavelength))
        return std::nullopt;
    return fmt::format("The file was recorded at {}, and the wavelength is set to {}.",
                       formatLength(source.optics.wavelength), formatLength(optics.wavelength));
}

std::optional<std::string> pixelConflict(const Optics& optics, const SourceInfo& source) {
    const auto heightOf = [](const Optics& pixels) {
        return pixels.pixelY > 0 ? pixels.pixelY : pixels.pixel;
    };
    const auto sizeOf = [](const Optics& pixels) {
        return formatLength(pixels.pixel) + (pixels.pixelY > 0 ? " x " + formatLength(pixels.pixelY) : "");
    };
    const double magnification = source.isCalibrated ? optics.magnification : 1;
    if (!differFromFile(optics.pixel / magnification, source.optics.pixel) &&
        !differFromFile(heightOf(optics) / magnification, heightOf(source.optics)))
        return std::nullopt;
    if (magnification == 1)
        return fmt::format("The file has pixels of {}, and the pixel is set to {}.", sizeOf(source.optics),
                           sizeOf(optics));
    return fmt::format("The file is calibrated to {} a pixel, which includes any magnification, and a pixel "
                       "of {} at a magnification of {:g} gives {}.",
                       sizeOf(source.optics), sizeOf(optics), magnification, formatLength(optics.pitch()));
}

} // namespace hololoupe
