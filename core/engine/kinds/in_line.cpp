#include "core/engine/kinds/kind_stage.h"

namespace hololoupe {
namespace {

/// An in-line hologram is an intensity, divided by its background.
class InlineStage final : public KindStage {
public:
    using KindStage::KindStage;

    Wave hologram(const Recording& recording, const Recipe& recipe, Findings& /*findings*/) override {
        return parts.frame.update(recording, scalingFor(recording, recipe), Readout::of(recipe));
    }
};

} // namespace

std::unique_ptr<KindStage> createInlineStage(SensorParts parts) {
    return std::make_unique<InlineStage>(parts);
}

} // namespace hololoupe
