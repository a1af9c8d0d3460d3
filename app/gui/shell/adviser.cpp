#include "app/gui/shell/adviser.h"

#include "app/gui/shell/workbench.h"
#include "app/gui/state/preferences.h"
#include "app/gui/state/qt_text.h"
#include "core/analysis/recognition.h"
#include "core/film/file_optics.h"
#include "core/film/saturation.h"

namespace hololoupe {

Adviser::Adviser(Workbench& bench) : QObject(&bench), bench_(bench) {
    connect(&bench.document, &ObservedDocument::opened, this, [this] { isSaturated_ = false; });
    connect(&bench.document, &ObservedDocument::changed, this, &Adviser::adviseOnOptics);
    connect(&bench.document, &ObservedDocument::changed, this, &Adviser::adviseOnFilm);
    connect(&bench.document, &ObservedDocument::changed, this, &Adviser::tellChoices);
    connect(&bench.renderer, &Renderer::rendered, this, &Adviser::adviseOnRendering);
    connect(&bench.renderer, &Renderer::rendered, this, &Adviser::checkExposure);
    connect(&bench.tasks, &Tasks::changed, this, &Adviser::checkExposure, Qt::QueuedConnection);
    connect(&bench.document, &ObservedDocument::changed, this, &Adviser::adviseOnView);
    connect(&bench.viewState, &ViewState::contentChanged, this, &Adviser::adviseOnView);
}

void Adviser::adviseOnOptics() {
    const Recipe& recipe = bench_.document.recipe();
    Notice notice{"optics", Notice::Kind::Advice};
    if (!recipe.optics.known()) {
        notice.text = recipe.optics.pixel > 0
                          ? tr("For true depths, type the wavelength under Optics.")
                          : tr("You can focus and clean in pixels. For true lengths, type the wavelength and "
                               "the pixel size under Optics, or calibrate from a line (L).");
        if (const std::optional<Optics> last = preferences::lastOptics()) {
            const Optics offered = completed(recipe.optics, *last);
            notice.text += tr(" You last used %1, pixels of %2, %3× and an index of %4.")
                               .arg(lengthText(offered.wavelength), lengthText(offered.pixel))
                               .arg(offered.magnification)
                               .arg(offered.index);
            notice.actionName = tr("Use these");
            notice.action = [this, from = *last] {
                bench_.editor.edit(tr("Use the last optics"),
                                   [&](Recipe& edited) { edited.optics = completed(edited.optics, from); });
            };
        }
    } else if (recipe.kind().hasPointSource && recipe.optics.sourceDistance == 0) {
        notice.text = tr("Type the distance from the source to the sensor under Optics.");
    }
    bench_.notices.show(notice);
}

void Adviser::adviseOnFilm() {
    const Recipe& recipe = bench_.document.recipe();
    const bool lacksBackground = bench_.document.frameCount() > 2 && recipe.kind().isInline &&
                                 recipe.background.kind == Background::Kind::None && recipe.pedestal == 0;
    bench_.notices.show(
        {"background", Notice::Kind::Advice,
         lacksBackground
             ? tr("Dividing a film by its mean takes out all that stands still, and shows what moves.")
             : "",
         tr("Divide by the mean"), [this] { bench_.editor.setBackground({Background::Kind::Mean}); }});
    Warnings doubts = doubtsAbout(recipe, bench_.document.source());
    std::erase_if(doubts, [](const Warning& doubt) {
        return doubt.code == "stand-in-optics";
    }); // The advice on the optics says so.
    bench_.notices.showWarnings("recipe", doubts);
}

/// The sign and the propagator follow the depth, and their controls show them.
void Adviser::tellChoices() {
    Recipe recipe = bench_.document.recipe();
    recipe.leftOpen.sign = recipe.leftOpen.propagator = false;
    QStringList reasons;
    for (const Choice& choice : choicesIn(recipe))
        reasons << QString::fromStdString(choice.reason);
    bench_.notices.show({"chosen", Notice::Kind::Advice, reasons.join(' ')});
}

void Adviser::adviseOnRendering() {
    Warnings warnings = bench_.renderer.rendering().warnings;
    addWarnings(warnings, bench_.document.loader()->leftOutOfAverages(bench_.document.recipe()));
    bench_.notices.showWarnings("rendering", warnings);
}

void Adviser::adviseOnView() {
    bench_.notices.show({"height", Notice::Kind::Advice,
                         knowsMaterial(bench_.document.recipe(), bench_.viewState.view())
                             ? ""
                             : tr("For a height, type the index step under Phase, or choose reflection.")});
}

/// The warning keeps its first words while it holds, or it would change with every frame of a film.
void Adviser::checkExposure() {
    const std::shared_ptr<const Image>& frame = bench_.renderer.rendering().frame;
    if (!frame || checkedFrame_.lock() == frame || bench_.tasks.isRunning("saturation"))
        return;
    checkedFrame_ = frame;
    bench_.tasks.start(
        {.failure = tr("Could not check the exposure"), .group = "saturation", .isRoutine = true},
        [this, frame](const Progress&) {
            return [this, found = findSaturation(*frame)] {
                if (std::exchange(isSaturated_, found.has_value()) != found.has_value())
                    bench_.notices.showWarnings("exposure", found ? Warnings{found->warning()} : Warnings());
            };
        });
}

} // namespace hololoupe
