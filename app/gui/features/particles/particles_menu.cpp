#include "app/gui/features/particles/particles_menu.h"

#include "app/gui/state/preferences.h"
#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/actions.h"
#include "app/gui/widgets/value_edit.h"
#include "core/document/recipe_file.h"

#include "core/formats/tables/detection_table.h"
#include "core/formats/tables/holotracker_settings.h"
#include <QFileDialog>
#include <QMessageBox>

namespace hololoupe {

ParticlesMenu::ParticlesMenu(const ParticlesContext& context, QWidget* window)
    : QMenu(tr("&Particles"), window), context_(context) {
    locateFrame_ = addCommand(*this,
                              {"locateFrame", tr("&Locate in This Frame"), tr("Ctrl+L"),
                               tr("Find every object in the depth range")},
                              [this] { locate(context_.document.frame(), context_.document.frame()); });
    locateFilm_ = addCommand(*this,
                             {"locateFilm", tr("&Track the Film"), tr("Ctrl+Shift+L"),
                              tr("Locate in the timeline's range of frames, and link the tracks")},
                             [this] { locate(context_.player.first(), context_.player.last()); });
    addSeparator();
    forSelection_ = {
        addCommand(*this, {"cleanParticle", tr("&Clean This One")}, [this] { turnIntoCleans(true); }),
        addCommand(*this, {"cleanOthers", tr("Clean All &but This One")}, [this] { turnIntoCleans(false); })};
    addSeparator();
    const auto addExport = [this](const ActionText& text, ResultTable which) {
        return addCommand(*this, text,
                          [this, which] { context_.exporter.exportResult(parentWidget(), which); });
    };
    export_ = addExport({"exportParticles",
                         tr("&Export CSV…"),
                         {},
                         tr("Every detection with its track, for pandas or trackpy")},
                        ResultTable::Particles);
    forDetections_ << export_
                   << addExport({"exportHoloTracker", tr("Export as &HoloTracker's Table…")},
                                ResultTable::HoloTracker);
    forTracks_ = {
        addExport({"exportSummary", tr("Export the Tracks' &Speeds…")}, ResultTable::Tracks),
        addExport({"exportPopulation", tr("Export the &Population's Motility…")}, ResultTable::Population),
        addExport({"exportDisplacements", tr("Export the &Mean Squared Displacements…")},
                  ResultTable::Displacements)};
    addSeparator();
    imports_ = {addCommand(*this, {"importTable", tr("&Open a Table…")}, [this] { importTable(); }),
                addCommand(*this, {"importSettings", tr("&Import HoloTracker's Settings…")},
                           [this] { importSettings(); })};
    connect(&context.tasks, &Tasks::changed, this, &ParticlesMenu::showState);
    connect(&context.document, &ObservedDocument::changed, this, &ParticlesMenu::showState);
    connect(&context.particles, &Particles::selectionChanged, this, &ParticlesMenu::showState);
    showState();
}

bool ParticlesMenu::mayGoOn(const QString& loss) {
    return QMessageBox::question(parentWidget(), tr("Replace the particles"), loss + tr(" Go on?")) ==
           QMessageBox::Yes;
}

void ParticlesMenu::locate(int firstFrame, int lastFrame) {
    ValueEdit::finishTyping();
    const QString loss =
        context_.particles.wouldDropOthers(firstFrame, lastFrame)
            ? tr("The particles of the other frames were found with other settings, and will be dropped.")
        : context_.particles.hasCorrections(firstFrame, lastFrame)
            ? tr("This replaces the detections that you added or deleted there.")
            : "";
    if (!loss.isEmpty() && !mayGoOn(loss))
        return;
    context_.particles.locate(firstFrame, lastFrame);
    emit producedResults();
}

void ParticlesMenu::turnIntoCleans(bool selectedOne) {
    const Detection* selected = context_.particles.selected();
    if (!selected)
        return;
    context_.player.setPlaying(false);
    context_.document.setFrame(
        context_.document.source().numbers.indexOf(selected->frame).value_or(context_.document.frame()));
    context_.editor.edit(
        selectedOne ? tr("Clean a particle") : tr("Clean the other particles"), [&](Recipe& recipe) {
            for (const Detection& detection : context_.particles.detectionsIn(selected->frame)) {
                Clean clean = diskOf(recipe, context_.document.size(), detection);
                // A real object's blurred edge reaches well past its fitted radius.
                clean.radius = std::round(1.5 * clean.radius + 8);
                if (context_.document.frameCount() > 1)
                    clean.frame = context_.document.source()
                                      .numbers.indexOf(detection.frame)
                                      .value_or(context_.document.frame());
                if ((&detection == selected) == selectedOne && std::ranges::count(recipe.cleans, clean) == 0)
                    recipe.cleans.push_back(clean);
            }
        });
}

void ParticlesMenu::importSettings() {
    const QString file = QFileDialog::getOpenFileName(parentWidget(), tr("Import HoloTracker's settings"),
                                                      preferences::lastFolder(), "*.json");
    if (file.isEmpty())
        return;
    try {
        Recipe imported = context_.document.recipe();
        LocateSettings settings = context_.particles.locateSettings();
        importHoloTrackerSettings(toPath(file), imported, settings);
        context_.document.edit(tr("Import HoloTracker's settings"),
                               [&](Recipe& recipe) { recipe = imported; });
        context_.document.setDepthRange(imported.depthRange);
        context_.particles.setLocateSettings(settings);
        context_.notices.succeed(tr("Imported the settings"));
    } catch (const Error& error) {
        context_.notices.fail(tr("Could not import the settings: %1").arg(explain(error)));
    }
}

void ParticlesMenu::importTable() {
    const QString file = QFileDialog::getOpenFileName(parentWidget(), tr("Open a table of particles"),
                                                      preferences::lastFolder(),
                                                      tr("Tables (*.csv *.tsv *.txt);;All files (*)"));
    if (file.isEmpty() || (!context_.particles.detections().empty() &&
                           !mayGoOn(tr("The table replaces the particles that were found."))))
        return;
    context_.tasks.start({tr("Reading the table"), tr("Could not read the table"), "locate"},
                         [this, file](const Progress&) {
                             return [this, table = readDetections(toPath(file))] {
                                 context_.particles.replaceAll(table);
                                 emit producedResults();
                             };
                         });
}

void ParticlesMenu::showState() {
    const Particles& particles = context_.particles;
    const bool canLocate = context_.document.recipe().optics.known() && !particles.isLocating();
    locateFrame_->setEnabled(canLocate);
    locateFilm_->setEnabled(canLocate && context_.document.frameCount() > 1);
    const auto enable = [](const QList<QAction*>& actions, bool isEnabled) {
        for (QAction* action : actions)
            action->setEnabled(isEnabled);
    };
    enable(forSelection_, particles.selected() && particles.fitPicture());
    enable(forDetections_, !particles.detections().empty());
    enable(forTracks_, !particles.tracks().empty());
    enable(imports_, context_.document.isOpen() && !particles.isLocating());
}

} // namespace hololoupe
