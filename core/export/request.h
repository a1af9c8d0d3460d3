// What an export is asked for, and the files that this comes to.
#pragma once

#include "core/base/value_text.h"
#include "core/document/output_guard.h"
#include "core/engine/engine.h"
#include "core/export/marks.h"
#include "core/export/painter.h"
#include "core/film/film_pass.h"
#include "core/film/recording_loader.h"
#include "core/formats/format.h"
#include "core/recipe/look.h"

namespace hololoupe {

/// By the file's extension. Throws an Error that lists those it knows.
const ExportFormat& exportFormatOf(const std::filesystem::path& file);

/// In frames a second. MP4 counts time in 32 bits.
inline constexpr double slowestFilm = 0.001, fastestFilm = 1e6;
inline bool isPlayable(double rate) {
    return rate >= slowestFilm && rate <= fastestFilm;
}

struct ExportRequest {
    std::filesystem::path file;
    Recipe recipe;
    View view = View::Modulus;
    std::vector<int> frames = {0};
    bool overDepth = false; ///< All the planes of the depth range, rather than the one at z.
    LookChoice look;        ///< For a picture; values are written as they are.
    bool scaleBar = false;  ///< These two are drawn into a picture, like the annotations.
    bool colourBar = false;
    std::set<Annotation> annotations;
    std::shared_ptr<const Results> results; ///< The objects and the tracks to draw.
    Split split = Split::None;
    LookChoice modulusLook; ///< Of the modulus beside a phase.
    Page page;
    const Painter* painter = nullptr; ///< All but a bare picture needs one.
    Part part; ///< Only this part of a numbered series is written, as one run over all of it would.
    bool deepGrey = false; ///< A PNG of 16-bit grey with its range, rather than the picture as shown.
    double frameRate = 0;  ///< Of an MP4; 0 takes the film's own, or else 25.
    Replacing replacing = Replacing::OwnFiles;
    BadFrames badFrames = BadFrames::Fail; ///< A skipped frame is NaN, or repeats the picture before it.
};

/// Throws an Error unless the file's format can hold what is asked for.
const ExportFormat& exportFormatFor(const ExportRequest& request);

/// How many pictures the file will hold: frames, or the planes of a stack.
int pictureCountOf(const ExportRequest& request, Size size);

/// True for the picture as shown, which alone has a colour map and bars.
bool showsColours(const ExportRequest& request);

/// The step of several frames that rise evenly.
std::optional<int> frameStepOf(const std::vector<int>& frames);

/// All that will be written: the file itself, and its recipe beside a .npy, or NAME-0000.png and so on for
/// several pictures.
std::vector<std::filesystem::path> exportedFilesOf(const ExportRequest& request, Size size);

/// Throws an Error unless the recipe has a background, and the file's format can hold it.
const ExportFormat& backgroundFormatFor(const Recipe& recipe, const std::filesystem::path& file);

} // namespace hololoupe
