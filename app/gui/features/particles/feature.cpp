#include "app/gui/features/particles/feature.h"

#include "app/gui/features/particles/particle_tool.h"
#include "app/gui/features/particles/particles_menu.h"
#include "app/gui/features/particles/particles_overlay.h"
#include "app/gui/features/particles/particles_panel.h"
#include "app/gui/features/particles/particles_section.h"
#include "app/gui/features/shell.h"
#include <QAction>
#include <QDockWidget>

namespace hololoupe {

void installParticles(Shell& shell, const ParticlesContext& context) {
    auto* menu = new ParticlesMenu(context, shell.owner());
    auto* section = new ParticlesSection(context);
    auto* results = new ParticlesPanel(context);
    shell.addMenu(menu);
    shell.addSection(section);
    shell.stage().addOverlay(new ParticlesOverlay(context, shell.owner()));
    QDockWidget* dock = shell.addDock("particlesDock", QObject::tr("Particles"), results);
    QAction* pickTool = shell.addTool(new ParticleTool(context, menu->mainActions(), shell.owner()), dock);

    QObject::connect(pickTool, &QAction::triggered, section,
                     [&shell, section] { shell.revealSection(section); });
    // Few people track particles in a hologram that was recorded for its phase. The menu stays for those.
    const auto showIfSuited = [&context, section, pickTool, dock] {
        const bool suits =
            context.document.recipe().kind().isInline || !context.particles.detections().empty();
        section->setVisible(suits);
        if (pickTool->isVisible() && !suits && !pickTool->isChecked())
            dock->hide();
        pickTool->setVisible(suits || pickTool->isChecked());
    };
    QObject::connect(&context.document, &ObservedDocument::changed, section, showIfSuited);
    QObject::connect(&context.particles, &Particles::changed, section, showIfSuited);
    QObject::connect(menu, &ParticlesMenu::producedResults, dock, [&shell, dock] { shell.revealDock(dock); });
    QObject::connect(results, &ParticlesPanel::wentTo, results,
                     [&viewport = shell.stage().viewport()](QPointF pixel) {
                         viewport.setZoom(std::max(viewport.zoom(), 1.0));
                         viewport.centreOn(pixel);
                     });
}

} // namespace hololoupe
