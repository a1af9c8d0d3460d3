#include "app/gui/shell/view_menu.h"

#include "app/gui/widgets/actions.h"
#include "app/gui/widgets/theme.h"

#include <QActionGroup>
#include <QSettings>
#include <QToolBar>

namespace hololoupe {

ViewMenu::ViewMenu(Workbench& bench, Stage& stage, QToolBar& toolBar, QWidget* window)
    : QMenu(tr("&View"), window), bench_(bench), views_(new QActionGroup(this)),
      splits_(new QActionGroup(this)) {
    for (QActionGroup* group : {views_, splits_})
        group->setExclusionPolicy(QActionGroup::ExclusionPolicy::None); // showState() knows better.
    addViews(toolBar);
    addSeparator();
    toolBar.addSeparator();
    addSplits(toolBar);
    addSeparator();
    addZooms(stage.viewport(), toolBar);
    addSeparator();
    addAppearance();
    addSeparator();
    connect(&bench.document, &ObservedDocument::changed, this, &ViewMenu::showState);
    connect(&bench.viewState, &ViewState::contentChanged, this, &ViewMenu::showState);
}

void ViewMenu::addViews(QToolBar& toolBar) {
    const std::initializer_list<std::pair<View, QString>> offered = {
        {View::Hologram, tr("The recording, divided by its background and cleaned")},
        {View::Modulus, tr("The wave's amplitude in the plane shown. Objects that absorb are dark.")},
        {View::Intensity, tr("The modulus squared: what a camera in this plane would see")},
        {View::Phase, tr("The wave's delay, in radians. It shows transparent objects.")},
        {View::Unwrapped,
         tr("The phase without its jumps of one turn, in radians, as optical path, height or dry mass")},
        {View::Spectrum, tr("The hologram's spatial frequencies, on a logarithmic scale")},
        {View::AllInFocus, tr("Each part of the picture from the depth at which it is sharpest")},
        {View::DepthMap, tr("The depth at which each part of the picture is sharpest")}};
    int digit = 0;
    for (const auto& [view, tip] : offered) {
        const bool unwraps = view == View::Unwrapped;
        const ActionText text{QString::fromStdString(nameOf(view)), unwraps ? tr("Unwrapped") : titleOf(view),
                              unwraps ? tr("U") : QString::number(++digit), tip};
        QAction* action = addSwitch(*this, text, [this, unwraps, chosen = view] {
            bench_.viewState.setView(unwraps ? bench_.viewState.unwrappedView() : chosen);
        });
        action->setData(static_cast<int>(view));
        toolBar.addAction(views_->addAction(action));
    }
}

void ViewMenu::addSplits(QToolBar& toolBar) {
    for (const auto& [split, text] : std::initializer_list<std::pair<Split, ActionText>>{
             {Split::ModulusAndPhase, {"sideBySide", tr("Modulus and Phase &Side by Side"), tr("D")}},
             {Split::BeforeAndAfter, {"beforeAfter", tr("&Before and After the Cleans"), tr("Shift+B")}}}) {
        QAction* action = addSwitch(*this, text, [this, chosen = split](bool isOn) {
            bench_.viewState.setSplit(isOn ? chosen : Split::None);
        });
        action->setData(static_cast<int>(split));
        toolBar.addAction(splits_->addAction(action));
    }
}

void ViewMenu::addAppearance() {
    const auto addRemembered = [this](const ActionText& text, bool isOnAtFirst, auto apply) {
        QAction* action = addSwitch(*this, text, [apply, key = text.name](bool isOn) {
            QSettings().setValue(key, isOn);
            apply(isOn);
        });
        action->setChecked(QSettings().value(text.name, isOnAtFirst).toBool());
        if (action->isChecked() != isOnAtFirst)
            apply(action->isChecked());
    };
    const auto guide = [this](bool Guides::*which) {
        return [this, which](bool isOn) { bench_.viewState.setGuide(which, isOn); };
    };
    addRemembered({"scaleBar", tr("S&cale Bar")}, true, guide(&Guides::scaleBar));
    addRemembered({"colourBar", tr("Co&lour Bar")}, true, guide(&Guides::colourBar));
    addRemembered({"cleanMarkers", tr("Clean &Markers"), tr("M")}, true, guide(&Guides::cleanMarkers));
    addRemembered({"objectOutlines", tr("Outlines of Ob&jects"), tr("Shift+J")}, true,
                  guide(&Guides::objects));
    addRemembered({"particleMarkers", tr("&Particles and Trails"), tr("T")}, true, guide(&Guides::particles));
    QAction* regions =
        addSwitch(*this, {"regionOutlines", tr("&Regions"), tr("Shift+R")}, guide(&Guides::regions));
    regions->setChecked(true);
    connect(&bench_.viewState, &ViewState::marksChanged, regions,
            [this, regions] { regions->setChecked(bench_.viewState.guides().regions); });
    addRemembered({"lightTheme", tr("Light &Theme")}, false,
                  [](bool isOn) { applyTheme(isOn ? Theme::Light : Theme::Dark); });
}

void ViewMenu::addZooms(Viewport& viewport, QToolBar& toolBar) {
    QAction* zoomIn = addCommand(*this, {"zoomIn", tr("Zoom &In")},
                                 [&viewport] { viewport.setZoom(viewport.zoom() * M_SQRT2); });
    zoomIn->setShortcuts({QKeySequence("+"), QKeySequence("="), QKeySequence::ZoomIn});
    QAction* zoomOut = addCommand(*this, {"zoomOut", tr("Zoom &Out")},
                                  [&viewport] { viewport.setZoom(viewport.zoom() / M_SQRT2); });
    zoomOut->setShortcuts({QKeySequence("-"), QKeySequence::ZoomOut});
    toolBar.addAction(
        addCommand(*this, {"fit", tr("&Fit the Window"), tr("Ctrl+0")}, [&viewport] { viewport.fit(); }));
    addCommand(*this, {"actualSize", tr("&Actual Pixels"), tr("Ctrl+1")},
               [&viewport] { viewport.setZoom(1); });
}

void ViewMenu::showState() {
    const Recipe& recipe = bench_.document.recipe();
    const bool showsPlanes = canShow(recipe, View::Phase);
    const Split split = showsPlanes ? bench_.viewState.split() : Split::None;
    const View shown =
        isUnwrapped(bench_.renderer.shownView()) ? View::Unwrapped : bench_.renderer.shownView();
    const View beside = shown == View::Unwrapped ? shown : View::Phase;
    for (QAction* action : views_->actions()) {
        const auto view = static_cast<View>(action->data().toInt());
        action->setEnabled(canShow(recipe, view));
        action->setChecked(split == Split::ModulusAndPhase ? view == View::Modulus || view == beside
                                                           : view == shown);
    }
    for (QAction* action : splits_->actions()) {
        action->setEnabled(showsPlanes);
        action->setChecked(static_cast<Split>(action->data().toInt()) == split);
    }
}

} // namespace hololoupe
