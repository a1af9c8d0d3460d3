#include "core/engine/fringes/sideband_search.h"

namespace hololoupe {

std::optional<FoundSideband> SidebandSearch::find(const Recording& recording, const Recipe& recipe) {
    if (hasPlainEmptyHologram(recording, recipe))
        return inBackground_.found;
    const std::optional<FoundSideband>& inFrame =
        search(searchedFrameOf(recording), recording, recipe, inFrame_);
    // Faint or coarse fringes are best found where no object disturbs them.
    const bool hasFaintEmpty = recipe.kind().hasCarrier && recording.background && inBackground_.found &&
                               !inBackground_.found->isSpeckled;
    return hasFaintEmpty && !(inFrame && inFrame->isClear) ? inBackground_.found : inFrame;
}

const std::optional<FoundSideband>& SidebandSearch::search(const Frame& frame, const Recording& recording,
                                                           const Recipe& recipe, Search& result) {
    result.kept.update({frame, recording.dark, recipe.notches, Readout::of(recipe)}, [&] {
        const NormalisedFringes fringes(device_, {.frame = frame, .dark = recording.dark}, recipe);
        result.found = findSidebandOf(device_, fringes.wave());
    });
    return result.found;
}

bool SidebandSearch::hasPlainEmptyHologram(const Recording& recording, const Recipe& recipe) {
    if (!recipe.kind().hasCarrier || !recording.background)
        return false;
    const std::optional<FoundSideband>& found =
        search(recording.background, recording, recipe, inBackground_);
    return found && found->isClear && !found->isSpeckled;
}

} // namespace hololoupe
