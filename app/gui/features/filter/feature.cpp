#include "app/gui/features/filter/feature.h"

#include "app/gui/features/filter/filter_section.h"
#include "app/gui/features/filter/spectrum_tool.h"
#include "app/gui/features/shell.h"

namespace hololoupe {

void installFilter(Shell& shell, const FilterContext& context) {
    shell.addSection(new FilterSection(context));
    shell.setSpectrumTool(new SpectrumTool(context, shell.owner()));
}

} // namespace hololoupe
