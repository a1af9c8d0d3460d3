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
        warnings.push_back(
            {"pixels-replaced",
             fmt::format(
                 "Pixels that are dead in the background or not finite were replaced: {} in one frame.",
                 findings.repairedPixels)});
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
