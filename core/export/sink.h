// Where an export's pictures go: into a file of values, or painted into pictures.
#pragma once

#include "core/export/record.h"
#include "core/export/request.h"

namespace hololoupe {

/// All that is settled before the first picture is written.
struct ExportPlan {
    /// With nothing left to choose: the look and the rate are filled in where the format has them, and
    /// what it has no use for is cleared.
    ExportRequest request;
    Size size;              ///< Of each picture.
    double pitch = 0;       ///< Metres from pixel to pixel; 0 where there is no one scale.
    double rowPitch = 0;    ///< Metres from row to row, where the pixels are not square.
    int count = 1;          ///< Of pictures.
    int first = 0, end = 1; ///< Those of them that this run writes.
    int firstGiven = 0; ///< The sink is given earlier ones too where a gap at the start repeats one of them.
    std::vector<double> depths; ///< The planes of the depth range.
    double interval = 0;        ///< Seconds of recording from picture to picture; 0 when not known.
    std::vector<std::filesystem::path> files;
    RecordNotes notes;
};

/// Takes the pictures in turn, in bounded memory. No file appears or changes until finish().
template <class Item>
class ExportSink {
public:
    virtual ~ExportSink() = default;

    virtual void append(Item item) = 0;
    /// Keeps the place of a frame that cannot be read, so that the others keep their times.
    virtual void appendGap() = 0;
    virtual void finish() = 0;
};

/// A sink refers to its plan for as long as it lives.
/// An image may hold several planes, one below the other.
std::unique_ptr<ExportSink<Image>> createValueSink(const ExportPlan& plan);
/// Writes one image into the plan's file of values.
void writeValues(const ExportPlan& plan, const Image& values, const Progress& progress);
/// `progress` is only asked whether to stop, while an encoder is waited for.
std::unique_ptr<ExportSink<Figure>> createFigureSink(const ExportPlan& plan, Progress progress);

} // namespace hololoupe
