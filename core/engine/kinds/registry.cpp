#include "core/engine/kinds/kind_stage.h"

namespace hololoupe {

using CreateStage = std::unique_ptr<KindStage>(SensorParts);
CreateStage createInlineStage, createFieldStage, createOffAxisStage, createPhaseShiftingStage;

std::unique_ptr<KindStage> createKindStage(Mode mode, SensorParts parts) {
    // In the order of Mode. A point source differs from a plane wave only in how it is propagated.
    constexpr std::array stages = {createInlineStage, createFieldStage, createOffAxisStage, createInlineStage,
                                   createPhaseShiftingStage};
    static_assert(stages.size() == kinds.size());
    return stages.at(static_cast<std::size_t>(mode))(parts);
}

} // namespace hololoupe
