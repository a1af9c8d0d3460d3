#include "app/gui/features/regions/regions_menu.h"

#include "app/gui/features/regions/regions_overlay.h"
#include "app/gui/state/preferences.h"
#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/actions.h"
#include "app/gui/widgets/value_edit.h"
#include "core/base/value_text.h"
#include "core/formats/imagej_roi.h"
#include "core/jobs/measure.h"

#include <QActionGroup>
#include <QFileDialog>
#include <QInputDialog>

#include <numeric>

namespace hololoupe {

RegionsMenu::RegionsMenu(const RegionsContext& context, QWidget* window)
    : QMenu(tr("&Regions"), window), context_(context), shapes_(addMenu(tr("&Draw"))) {
    rename_ = addCommand(*this, {"renameRegion", tr("Re&name…"), tr("F2")}, [this] { rename(); });
    forAny_ << addCommand(*this, {"selectRegions", tr("&Select All")}, [this] { selectAll(); });
    addSeparator();
    measureFilm_ =
        addCommand(*this,
                   {"measureFilm", tr("&Measure the Film"), tr("Ctrl+M"),
                    tr("Measure every region in the timeline's range of frames, in the view shown")},
                   [this] { measureFilm(); });
    calibrate_ = addCommand(*this,
                            {"calibrate",
                             tr("&Calibrate from This Line…"),
                             {},
                             tr("Set the scale from the true length of the selected line")},
                            [this] { calibrate(); });
    addSeparator();
    import_ = addCommand(*this, {"importRegions", tr("&Import from ImageJ…")}, [this] { importRegions(); });
    forAny_ << addCommand(*this, {"exportRegions", tr("&Export for ImageJ…")}, [this] { exportRegions(); });
    connect(&context.viewState, &ViewState::marksChanged, this, &RegionsMenu::showState);
    connect(&context.viewState, &ViewState::contentChanged, this, &RegionsMenu::showState);
    connect(&context.document, &ObservedDocument::changed, this, &RegionsMenu::showState);
    showState();
}

void RegionsMenu::addShapesOf(RegionTool& tool, const QList<QAction*>& further) {
    using enum RegionTool::Way;
    auto* group = new QActionGroup(this);
    for (const auto& [way, text] : std::initializer_list<std::pair<RegionTool::Way, ActionText>>{
             {Rectangle, {"drawRectangle", tr("&Rectangle")}},
             {Ellipse, {"drawEllipse", tr("&Ellipse")}},
             {Polygon, {"drawPolygon", tr("&Polygon"), {}, tr("Polygon: click each corner")}},
             {Freehand, {"drawFreehand", tr("&Freehand")}},
             {Wand,
              {"drawWand", tr("&Wand"), {}, tr("Wand: click an object that stands out, to outline it")}},
             {Line, {"drawLine", tr("&Line")}},
             {Polyline, {"drawPolyline", tr("Pol&yline"), {}, tr("Polyline: click each corner")}}})
        if ((way >= Line) == tool.drawsLines())
            group->addAction(addSwitch(*shapes_, text, [&tool, chosen = way] { tool.setWay(chosen); }));
    group->actions().front()->setChecked(true);
    tool.setButtons(group->actions() + further + (tool.drawsLines() ? QList{calibrate_} : QList<QAction*>()));
}

void RegionsMenu::rename() {
    const Roi* region = context_.editor.selectedRegion();
    if (!region)
        return;
    const std::string before = region->name;
    const QString name = QInputDialog::getText(parentWidget(), tr("Rename"), tr("The region's name"),
                                               QLineEdit::Normal, QString::fromStdString(before))
                             .trimmed();
    if (name.isEmpty() || name.toStdString() == before)
        return;
    context_.editor.edit(tr("Rename a region"), [&](Recipe& recipe) {
        if (std::ranges::count(recipe.regions, name.toStdString(), &Roi::name) > 0)
            throw Error("{}", tr("another region has that name").toStdString());
        for (Roi& each : recipe.regions)
            if (each.name == before)
                each.name = name.toStdString();
    });
}

void RegionsMenu::selectAll() {
    std::vector<std::size_t> all(context_.document.recipe().regions.size());
    std::iota(all.begin(), all.end(), 0);
    context_.viewState.mark(&Marks::regions, all);
}

void RegionsMenu::calibrate() {
    const double pixels = lengthOfLine(*context_.editor.selectedRegion(), context_.document.recipe().optics);
    const QString typed =
        QInputDialog::getText(
            parentWidget(), tr("Calibrate"),
            tr("This line is %1 pixels long. Type its true length, such as 50 µm.").arg(pixels, 0, 'g', 5))
            .trimmed();
    if (typed.isEmpty())
        return;
    context_.editor.edit(tr("Calibrate"), [&](Recipe& recipe) {
        if (typed.back().isDigit())
            throw Error("{}", tr("the length needs its unit, as in %1 µm").arg(typed).toStdString());
        if (scaleFollowsDepth(recipe))
            throw Error("{}", tr("the scale of this hologram changes with the depth").toStdString());
        const double pitch = parsePositive(typed.toStdString(), parseLength) / pixels;
        // A camera's pixel is known exactly, where it is known at all.
        if (Optics& optics = recipe.optics; optics.pixel > 0)
            optics.magnification = optics.pixel / pitch;
        else
            optics.pixel = pitch * optics.magnification;
    });
}

void RegionsMenu::measureFilm() {
    ValueEdit::finishTyping();
    const Layer* layer = context_.renderer.activeLayer();
    Snapshot now = context_.document.snapshot();
    showEverything(now.recipe);
    const auto work = [this, now, frames = context_.player.frames(),
                       view = layer ? layer->view : context_.renderer.shownView()](
                          Worker::Access& access, const Progress& progress) -> Tasks::Finish {
        return [this, now, view,
                measured = measureFrames(access.engine(), {*now.loader, now.recipe, frames},
                                         {.view = view, .summarisesLines = true}, progress)] {
            context_.document.changeResults([&](Results& results) {
                results.series = {measured.table, now.recipe, view};
            });
            context_.notices.succeed(tr("Measured the film"));
            context_.notices.showWarnings("series", measured.warnings);
        };
    };
    context_.tasks.startOnEngine({tr("Measuring the film"), tr("Could not measure the film"), "series"},
                                 Tasks::Lane::Side, work);
    emit producedResults();
}

void RegionsMenu::importRegions() {
    const QString file =
        QFileDialog::getOpenFileName(parentWidget(), tr("Import regions"), preferences::lastFolder(),
                                     tr("ImageJ's regions (*.roi *.zip)"));
    if (file.isEmpty())
        return;
    context_.tasks.start({tr("Reading the regions"), tr("Could not import the regions")},
                         [this, file](const Progress&) {
                             return [this, regions = readRoiFile(toPath(file))] {
                                 if (context_.editor.addRegions(tr("Import regions"), regions))
                                     emit producedResults();
                             };
                         });
}

void RegionsMenu::exportRegions() {
    context_.exporter.exportFile(
        parentWidget(), "regions", {".zip", ".roi"},
        [regions = context_.document.recipe().regions](const std::filesystem::path& file, const Progress&) {
            writeRoiFile(file, onEverySlice(regions));
        });
}

void RegionsMenu::showState() {
    const Roi* selected = context_.editor.selectedRegion();
    const bool hasAny = !context_.document.recipe().regions.empty();
    for (QAction* action : forAny_)
        action->setEnabled(hasAny);
    rename_->setEnabled(selected != nullptr);
    calibrate_->setEnabled(selected && selected->isLine());
    measureFilm_->setVisible(context_.document.frameCount() > 1);
    measureFilm_->setEnabled(hasAny && showsPlaces(context_.viewState.view()));
    import_->setEnabled(context_.document.isOpen());
}

} // namespace hololoupe
