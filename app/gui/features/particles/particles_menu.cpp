#include "app/gui/features/particles/particles_menu.h"

#include "app/gui/state/preferences.h"
#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/actions.h"
#include "app/gui/widgets/save_dialog.h"
#include "app/gui/widgets/value_edit.h"
#include "core/document/output_guard.h"
#include "core/document/recipe_file.h"

#include "core/analysis/tracks/track_tables.h"
#include "core/formats/tables/csv_writer.h"
#include "core/formats/tables/detection_table.h"
#include "core/formats/tables/holotracker_settings.h"
#include "core/jobs/link.h"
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
    const auto addExport = [this](const ActionText& text, Output output, const char* ending) {
        return addCommand(*this, text, [this, output, ending] { exportTable(output, ending); });
    };
    export_ = addExport({"exportParticles",
                         tr("&Export CSV…"),
                         {},
                         tr("Every detection with its track, for pandas or trackpy")},
                        Output::Detections, "-particles");
    forDetections_ << export_
                   << addExport({"exportHoloTracker", tr("Export as &HoloTracker's Table…")},
                                Output::HoloTracker, "-holotracker");
    forTracks_ = {addExport({"exportSummary", tr("Export the Tracks' &Speeds…")}, Output::Summary, "-tracks"),
                  addExport({"exportDisplacements", tr("Export the &Mean Squared Displacements…")},
                            Output::Displacements, "-msd")};
    addSeparator();
    imports_ = {addCommand(*this, {"importTable", tr("&Open a Table…")}, [this] { importTable(); }),
                addCommand(*this, {"importSettings", tr("&Import HoloTracker's Settings…")},
                           [this] { importSettings(); })};
    connect(&context.tasks, &Tasks::changed, this, &ParticlesMenu::showState);
    connect(&context.document, &ObservedDocument::changed, this, &ParticlesMenu::showState);
    connect(&context.particles, &Particles::selectionChanged, this, &ParticlesMenu::showState);
    showState();
}

void ParticlesMenu::locate(int firstFrame, int lastFrame) {
    ValueEdit::finishTyping();
    if (context_.particles.hasCorrections(firstFrame, lastFrame) &&
        QMessageBox::question(parentWidget(), tr("Locate again"),
                              tr("This replaces the detections that you added or deleted there. Go on?")) !=
            QMessageBox::Yes)
        return;
    context_.particles.locate(firstFrame, lastFrame);
    emit producedResults();
}

void ParticlesMenu::turnIntoCleans(bool selectedOne) {
    const Detection* selected = context_.particles.selected();
    if (!selected)
        return;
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
    if (file.isEmpty() || !mayDiscardParticles(context_.particles, parentWidget()))
        return;
    context_.tasks.start({tr("Reading the table"), tr("Could not read the table"), "locate"},
                         [this, file](const Progress&) {
                             return [this, table = readDetections(toPath(file))] {
                                 context_.particles.replaceAll(table);
                                 emit producedResults();
                             };
                         });
}

void ParticlesMenu::exportTable(Output output, const QString& ending) {
    const auto file = askWhereToSave(parentWidget(), tr("Export the table"),
                                     stemOf(context_.document.recipe().input) + ending, {".csv"});
    if (file.empty())
        return;
    const auto work = [this, file, output, table = context_.particles.table(),
                       settings = context_.particles.linkSettings(),
                       inputs = inputsOf(context_.document.recipe()),
                       firstPlane = context_.particles.locateSettings().firstPlane,
                       rate = context_.particles.frameRate()](const Progress& progress) {
        OutputGuard(inputs, Replacing::AnyFile).check(file);
        // Linked afresh, since the tracks on show may lag behind the last correction.
        const Linked linked = linkTable(table, settings, ShortTracks::Drop, progress);
        if (output == Output::Summary || output == Output::Displacements)
            writeTable(file, (output == Output::Summary ? trackSummaryTable
                                                        : displacementTable)(linked.tracks, rate));
        else
            writeTable(file, linked.table.toTable(output == Output::HoloTracker ? TableLayout::HoloTracker
                                                                                : TableLayout::HoloLoupe,
                                                  firstPlane));
        return [this, file, output] {
            if (output == Output::Detections || output == Output::HoloTracker)
                context_.particles.markExported();
            context_.notices.succeed(tr("Exported %1").arg(toText(file)));
        };
    };
    context_.tasks.start({tr("Exporting the table"), tr("Could not export"), {}, true}, work);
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
    enable(forSelection_, particles.selected() && particles.matchOptics());
    enable(forDetections_, !particles.detections().empty());
    enable(forTracks_, !particles.tracks().empty());
    enable(imports_, context_.document.isOpen() && !particles.isLocating());
}

bool mayDiscardParticles(const Particles& particles, QWidget* window) {
    return !particles.isUnexported() ||
           QMessageBox::warning(
               window, ParticlesMenu::tr("Particles not exported"),
               ParticlesMenu::tr(
                   "The particles that were found have not been exported, and a recipe does not keep them."),
               QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Discard;
}

} // namespace hololoupe
