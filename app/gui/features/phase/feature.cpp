#include "app/gui/features/phase/feature.h"

#include "app/gui/features/phase/phase_section.h"
#include "app/gui/features/phase/wave_section.h"
#include "app/gui/features/shell.h"

namespace hololoupe {

void installPhase(Shell& shell, const PhaseContext& context) {
    shell.addSection(new WaveSection(context));
    shell.addSection(new PhaseSection(context));
}

} // namespace hololoupe
