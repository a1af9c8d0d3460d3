#pragma once

#include "core/film/recording_loader.h"

#include "core/base/conveyor.h"
#include "core/engine/engine.h"
#include "core/engine/lanes.h"
#include <map>
#include <span>

namespace hololoupe {

enum class BadFrames { Fail, Skip };

/// A job failed for frames that cannot be read, and could go on without them.
class UnreadableFrames : public Error {
    using Error::Error;
};

/// Reads the frames of one job, and sees to it that the result is whole: no frame is passed over unasked, and
/// none is from after a change to the files.
class FilmPass {
public:
    /// It refers to the loader and the frames for as long as it lives.
    FilmPass(RecordingLoader& loader, const Recipe& recipe, std::span<const int> frames, BadFrames badFrames);

    /// Nothing for a frame that is skipped. A frame that may not be skipped throws UnreadableFrames, which
    /// names the later bad ones too, as does one that a background lacks.
    std::optional<Recording> load(int frame, const Progress& progress);

    /// One frame's part of a job. It runs on any thread, and what it returns then runs on the job's own.
    using FrameWork =
        std::function<Conveyor::Finish(std::size_t place, Engine&, const Recording&, const Progress&)>;
    /// Loads these frames, shares their work among the lanes, finishes it in their order, and notes the
    /// findings for this view. `onGap` takes the turn of a frame that is skipped.
    void share(Lanes& lanes, std::span<const int> frames, View view, const FrameWork& work,
               const Progress& progress, const Conveyor::Finish& onGap = {});

    /// For a frame that was worked on outside share().
    void note(Findings findings, const Recording& recording);
    /// Of the last frame that was noted.
    const Findings& findings() const { return findings_; }

    /// Call it before the result is kept. Throws an Error if a file has changed meanwhile.
    Warnings finish() const;

private:
    /// Notes the cause if not.
    bool isReadable(int frame);
    std::size_t revisionOfCorrections() const;

    RecordingLoader& loader_;
    Recipe recipe_;
    std::span<const int> frames_;
    BadFrames badFrames_;
    std::size_t corrections_;
    std::map<int, std::string> causes_; ///< Of the frames that cannot be read.
    Findings findings_;
    Warnings doubts_;
};

} // namespace hololoupe
