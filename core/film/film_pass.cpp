#include "core/film/film_pass.h"

#include "core/film/members.h"
#include "core/film/result_doubts.h"

namespace hololoupe {
namespace {

constexpr std::size_t mostBadFramesNamed = 10;

std::string listOfCauses(const std::map<int, std::string>& causes) {
    std::string list;
    std::size_t named = 0;
    for (auto entry = causes.begin(); entry != causes.end() && named < mostBadFramesNamed; ++entry, ++named)
        list += fmt::format("{}frame {}: {}", named > 0 ? "; " : "", entry->first, entry->second);
    return named < causes.size() ? list + "; and more" : list;
}

} // namespace

FilmPass::FilmPass(RecordingLoader& loader, const Recipe& recipe, std::span<const int> frames,
                   BadFrames badFrames)
    : loader_(loader), recipe_(recipe), frames_(frames), badFrames_(badFrames),
      corrections_(revisionOfCorrections()) {}

std::optional<Recording> FilmPass::load(int frame, const Progress& progress) {
    if (causes_.contains(frame))
        return std::nullopt;
    std::optional<Recording> recording;
    try {
        recording = loader_.load(recipe_, frame, progress);
    } catch (const Error&) {
        loader_.requireUnchanged();
        // A background or a dark frame that is at fault would fail for every frame.
        if (frames_.size() == 1 || isReadable(frame))
            throw;
    }
    if (badFrames_ == BadFrames::Fail) {
        if (const Warnings leftOut = loader_.leftOutOfAverages(recipe_); recording && !leftOut.empty())
            throw UnreadableFrames("{}", leftOut.front().text);
        if (recording)
            return recording;
        for (auto later = std::ranges::find(frames_, frame);
             later != frames_.end() && causes_.size() <= mostBadFramesNamed; ++later) {
            progress.silent().report(0);
            isReadable(*later);
        }
        throw UnreadableFrames("not every frame can be read: {}.", listOfCauses(causes_));
    }
    if (causes_.size() == frames_.size())
        throw Error("none of the {} frames can be read: {}", frames_.size(), causes_.begin()->second);
    return recording;
}

void FilmPass::share(Lanes& lanes, std::span<const int> frames, View view, const FrameWork& work,
                     const Progress& progress, const Conveyor::Finish& onGap) {
    const auto total = static_cast<double>(frames.size());
    const bool isAlone = lanes.count() == 1;
    double done = 0;
    Conveyor conveyor(isAlone ? 0 : lanes.count(), [&] { progress.report(done / total); });
    for (std::size_t place = 0; place < frames.size(); ++place) {
        progress.report(done / total);
        conveyor.add([&, place, recording = load(frames[place], progress.silent())](
                         std::size_t lane, const Progress& ofLane) -> Conveyor::Finish {
            Engine& engine = lanes[lane];
            Conveyor::Finish finish =
                recording ? work(place, engine, *recording,
                                 isAlone ? progress.part(done / total, (done + 1) / total) : ofLane)
                          : onGap;
            return [&, recording, finish = std::move(finish),
                    findings = recording ? engine.findingsOf(*recording, recipe_, view) : Findings()] {
                if (recording)
                    note(findings, *recording);
                if (finish)
                    finish();
                ++done;
            };
        });
    }
    conveyor.finishAll();
}

void FilmPass::note(Findings findings, const Recording& recording) {
    findings_ = std::move(findings);
    addDoubtsAboutFrame(doubts_, findings_, recording);
}

bool FilmPass::isReadable(int frame) {
    const std::vector<int> needed = recipe_.kind().combinesFrames
                                        ? recipe_.shifts.setAround(frame, loader_.info().frames)
                                        : std::vector{frame};
    try {
        for (const int index : needed)
            loader_.load(frameOnly(recipe_), index);
        return true;
    } catch (const Error& error) {
        causes_[frame] = error.what();
        return false;
    }
}

std::size_t FilmPass::revisionOfCorrections() const {
    return revisionOf(recipe_.background.file).value_or(0) + revisionOf(recipe_.dark).value_or(0);
}

Warnings FilmPass::finish() const {
    loader_.requireUnchanged();
    if (const std::size_t now = revisionOfCorrections(); now != corrections_ && now != 0)
        throw Error("the background or the dark frame has changed during the work");
    Warnings warnings = loader_.leftOutOfAverages(recipe_);
    if (!causes_.empty())
        warnings.push_back(
            {"frames-skipped", fmt::format("{} of the frames cannot be read, and were skipped: {}.",
                                           causes_.size(), listOfCauses(causes_))});
    addWarnings(warnings, doubts_);
    return warnings;
}

} // namespace hololoupe
