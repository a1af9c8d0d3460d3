#include "core/engine/kinds/kind_stage.h"

namespace hololoupe {
namespace {

/// A field is a wave already, and is taken as it is.
class FieldStage final : public KindStage {
public:
    using KindStage::KindStage;

    Wave hologram(const Recording& recording, const Recipe& recipe, Findings& /*findings*/) override {
        return parts.frame.update(recording, HologramStage::Scaling::None, Readout::of(recipe));
    }
};

} // namespace

std::unique_ptr<KindStage> createFieldStage(SensorParts parts) {
    return std::make_unique<FieldStage>(parts);
}

} // namespace hololoupe
