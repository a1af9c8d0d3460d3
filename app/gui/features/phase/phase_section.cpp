#include "app/gui/features/phase/phase_section.h"

#include "app/gui/widgets/actions.h"
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QListView>
#include <QToolButton>

namespace hololoupe {

PhaseSection::PhaseSection(const PhaseContext& context)
    : RecipeSection(context.document, context.editor, "phase", tr("Phase")), context_(context) {
    QStringList orders{tr("No"), tr("Level"), tr("Tilt"), tr("Curvature")};
    for (int order = 3; order <= maxFlatteningOrder; ++order)
        orders << tr("Order %1").arg(order);
    order_ = addChoice(
        {"flatten", tr("Flatten"),
         tr("Fits a polynomial to the background and takes it out, so that the background has phase 0.")},
        orders, [](Recipe& recipe, int index) {
            recipe.flattening.order = index > 0 ? std::optional(index - 1) : std::nullopt;
        });
    addRegions();
    addUnit();
    const ViewState& state = context.viewState;
    addSetting("unwrap", [&state](const Recipe&) { return isUnwrapped(state.view()); });
    addSetting("reflection", [&state](const Recipe&) { return state.view() == View::Height; });
    addSetting("index-step", [&state](const Recipe& recipe) {
        return state.view() == View::Height && !recipe.material.reflects;
    });
    addSetting("increment", [&state](const Recipe&) { return state.view() == View::DryMass; });
    addOtherSettings(Setting::Panel::Phase);
    connect(&context.document, &ObservedDocument::changed, this, &PhaseSection::showState);
    connect(&context.viewState, &ViewState::contentChanged, this, &PhaseSection::showState);
    hide();
}

void PhaseSection::addRegions() {
    QToolButton* add = textButton("addFlatRegion", tr("Add"), [this] {
        const std::optional<Region> region = context_.editor.selectedBox();
        context_.notices.show(
            {"flatten", Notice::Kind::Advice,
             region ? "" : tr("First drag a region (R) over some background, then add it.")});
        if (region && context_.editor.edit(tr("Add a background region"), [&](Recipe& recipe) {
                recipe.flattening.regions.push_back(*region);
            }))
            context_.viewState.mark(&Marks::regions, {});
    });
    clearRegions_ = textButton("clearFlatRegions", tr("Clear"), [this] {
        context_.editor.edit(tr("Clear the background regions"),
                             [](Recipe& recipe) { recipe.flattening.regions.clear(); });
    });
    regionCount_ = faintLabel();
    regionCount_->setWordWrap(false);
    regions_ = inRow({regionCount_, add, clearRegions_});
    addField(tr("Fitted to"), regions_,
             tr("The background is found by itself. To choose it, drag regions (R) that hold no object, all "
                "around the picture, and add each."));
}

void PhaseSection::addUnit() {
    unit_ = new QComboBox;
    unit_->setObjectName("phaseUnit");
    for (const auto& [view, title] : {std::pair(View::Unwrapped, tr("Radians")),
                                      {View::OpticalPath, tr("Optical path (nm)")},
                                      {View::Height, tr("Height (nm)")},
                                      {View::DryMass, tr("Dry mass (pg/µm²)")}})
        unit_->addItem(title, static_cast<int>(view));
    addField(
        tr("Unit"), unit_,
        tr("Of the picture, its profiles, its statistics and its exports. All but radians need the optics."));
    connect(unit_, &QComboBox::activated, this, [this] {
        ViewState& state = context_.viewState;
        const Split split = state.split();
        state.setView(static_cast<View>(unit_->currentData().toInt()));
        state.setSplit(split);
    });
}

void PhaseSection::showState() {
    const Recipe& recipe = context_.document.recipe();
    const View view = context_.viewState.view();
    setVisible(view == View::Phase || isUnwrapped(view) ||
               context_.viewState.split() == Split::ModulusAndPhase);
    const auto& [order, regions] = recipe.flattening;
    order_->setCurrentIndex(order.value_or(-1) + 1);
    showField(regions_, order.has_value());
    regionCount_->setText(regions.empty() ? tr("Found") : tr("%1 drawn").arg(regions.size()));
    clearRegions_->setVisible(!regions.empty());

    showField(unit_, isUnwrapped(view));
    qobject_cast<QListView*>(unit_->view())
        ->setRowHidden(unit_->findData(static_cast<int>(View::DryMass)), recipe.kind().isInline);
    unit_->setCurrentIndex(unit_->findData(static_cast<int>(view)));
    showSettings();
}

} // namespace hololoupe
