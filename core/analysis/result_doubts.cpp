#include "core/analysis/result_doubts.h"

namespace hololoupe {

Warnings doubtsOf(const Engine& engine) {
    Warnings warnings = engine.findings().warnings;
    if (const int pixels = engine.repairedPixels(); pixels > 0)
        warnings.push_back(
            {"pixels-replaced",
             fmt::format(
                 "Pixels that are dead in the background or not finite were replaced: {} in one frame.",
                 pixels)});
    return warnings;
}

void ResultDoubts::note(const Engine& engine, const Recording& recording) {
    for (const Warning& warning : doubtsOf(engine))
        if (!hasWarning(warnings_, warning.code))
            warnings_.push_back(warning);
    // A frame that lies on a GPU would have to be fetched for this check.
    if (std::exchange(checked_, recording.frame).lock() == recording.frame || recording.frame->onDevice())
        return;
    for (const auto& frame : recording.shifted.empty() ? std::vector{recording.frame} : recording.shifted)
        if (!hasWarning(warnings_, saturatedCode))
            if (const std::optional<Saturation> found = findSaturation(*frame))
                warnings_.push_back(found->warning());
}

} // namespace hololoupe
