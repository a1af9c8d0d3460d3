// The one way out of the program, for the window and the command line alike.
#pragma once

#include "core/engine/engine.h"
#include "core/io/film/film_pass.h"
#include "core/io/output_guard.h"
#include "core/io/recording_loader.h"
#include "core/model/look.h"

namespace hololoupe {

enum class ExportFormat { Png, Tiff, Npy, Mp4 };

/// True for a format that holds a picture between limits, rather than the values themselves.
constexpr bool isPainted(ExportFormat format) {
    return format == ExportFormat::Png || format == ExportFormat::Mp4;
}

/// By the file's extension. Throws an Error that lists those it knows.
ExportFormat exportFormatOf(const std::filesystem::path& file);

struct ExportRequest {
    std::filesystem::path file;
    Recipe recipe;
    View view = View::Modulus;
    std::vector<int> frames = {0};
    bool overDepth = false; ///< All the planes of the depth range, rather than the one at z.
    LookChoice look;        ///< For a picture; values are written as they are.
    bool scaleBar = false;  ///< These two are drawn into a PNG or an MP4.
    bool colourBar = false;
    bool deepGrey = false; ///< A PNG of 16-bit grey with its range, rather than the picture as shown.
    double frameRate = 0;  ///< Of an MP4; 0 takes the film's own, or else 25.
    Replacing replacing = Replacing::OwnFiles;
    BadFrames badFrames = BadFrames::Fail; ///< A skipped frame is NaN, or repeats the picture before it.
};

/// Throws an Error unless the file's format can hold what is asked for.
ExportFormat exportFormatFor(const ExportRequest& request);

/// How many pictures the file will hold: frames, or the planes of a stack.
int pictureCountOf(const ExportRequest& request, Size size);

/// True for the picture as shown, which alone has a colour map and bars.
bool showsColours(const ExportRequest& request);

/// The step of several frames that rise evenly.
std::optional<int> frameStepOf(const std::vector<int>& frames);

/// All that will be written: the file itself, and its recipe beside a .npy, or NAME-0000.png and so on for
/// several pictures.
std::vector<std::filesystem::path> exportedFilesOf(const ExportRequest& request, Size size);

/// Writes the files whole or not at all, and never over one of the recipe's inputs. Bars need a
/// QGuiApplication, though not its thread.
Warnings exportView(Engine& engine, RecordingLoader& loader, const ExportRequest& request,
                    const Progress& progress = {});

/// Throws an Error unless the recipe has a background, and the file's format can hold it.
ExportFormat backgroundFormatFor(const Recipe& recipe, const std::filesystem::path& file);

/// Writes the background that this frame is divided by, as floats.
void exportBackground(RecordingLoader& loader, const Recipe& recipe, int frame,
                      const std::filesystem::path& file, Replacing replacing, const Progress& progress = {});

} // namespace hololoupe
