#include "core/engine/fringes/phase_shifter.h"
#include "core/engine/kinds/kind_stage.h"
#include <numbers>

namespace hololoupe {
namespace {

/// The reference's phase steps between the frames of a set, which together give the wave.
class PhaseShiftingStage final : public KindStage {
public:
    using KindStage::KindStage;

    Wave hologram(const Recording& recording, const Recipe& recipe, Findings& findings) override {
        const Wave combined = shifter_.update(recording, recipe.shifts.steps, Readout::of(recipe).unlitSites);
        findings.gains = shifter_.steps().gains;
        findings.removedCarrier = shifter_.removedCarrier();
        findings.warnings = shifter_.warnings();
        for (const double step : shifter_.steps().steps)
            findings.steps.push_back(step * 180 / std::numbers::pi);
        return combined;
    }

    int repairedPixels() const override { return shifter_.repairedPixels(); }

private:
    PhaseShifter shifter_{parts.device};
};

} // namespace

std::unique_ptr<KindStage> createPhaseShiftingStage(SensorParts parts) {
    return std::make_unique<PhaseShiftingStage>(parts);
}

} // namespace hololoupe
