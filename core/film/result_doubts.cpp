#include "core/film/result_doubts.h"

#include "core/film/saturation.h"
#include <fmt/format.h>
#include <utility>

namespace hololoupe {
namespace {

/// It remembers the last frame, which a job may be asked about at one depth after another.
std::optional<Saturation> saturationOfFrame(const std::shared_ptr<const Image>& frame) {
    thread_local std::weak_ptr<const Image> checked;
    thread_local std::optional<Saturation> found;
    // A frame that lies on a GPU would have to be fetched for this check.
    if (std::exchange(checked, frame).lock() != frame)
        found = frame->onDevice() ? std::nullopt : findSaturation(*frame);
    return found;
}

} // namespace

Warnings doubtsOf(const Findings& findings) {
    Warnings warnings = findings.warnings;
    if (findings.repairedPixels > 0)
        warnings.push_back({"pixels-replaced", fmt::format("Pixels that are not finite, or have no light to "
                                                           "be divided by, were replaced: {} in one frame.",
                                                           findings.repairedPixels)});
    if (const std::vector<Point>& idle = findings.idleCleans; !idle.empty())
        warnings.push_back(
            {"clean-took-little",
             fmt::format("The clean at ({:.0f}, {:.0f}){} took out hardly anything: no object is sharp there "
                         "at its depth.",
                         idle.front().x, idle.front().y,
                         idle.size() > 1 ? fmt::format(", like {} more,", idle.size() - 1) : "")});
    return warnings;
}

void addDoubtsAboutFrame(Warnings& warnings, const Findings& findings, const Recording& recording) {
    for (const Warning& warning : doubtsOf(findings))
        if (!hasWarning(warnings, warning.code))
            warnings.push_back(warning);
    for (const auto& frame : recording.shifted.empty() ? std::vector{recording.frame} : recording.shifted)
        if (!hasWarning(warnings, saturatedCode))
            if (const std::optional<Saturation> found = saturationOfFrame(frame))
                warnings.push_back(found->warning());
}

} // namespace hololoupe
