#include "app/gui/panels/phase_section.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace hololoupe {

PhaseSection::PhaseSection(Workbench& bench) : RecipeSection(bench, "phase", tr("Phase")) {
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
    unwrapping_ = addChoice({"unwrapping", tr("Unwrapping"),
                             tr("Both add only whole turns. Where they disagree, the phase is too steep or "
                                "too noisy to be sure of.")},
                            {tr("Fast"), tr("Quality-guided")}, [](Recipe& recipe, int index) {
                                recipe.unwrapping = static_cast<Unwrapping>(index);
                            });
    reflects_ = addSwitch({"reflection", tr("In reflection"),
                           tr("The light goes to the surface and back, rather than through the object.")},
                          [](Recipe& recipe, bool isOn) { recipe.material.reflects = isOn; });
    indexStep_ = addNumber({"indexStep", tr("Index step"),
                            tr("The object's refractive index less the medium's: about 0.04 for a cell.")},
                           [](Recipe& recipe, double step) { recipe.material.indexStep = step; });
    increment_ = addNumber({"increment", tr("Increment"),
                            tr("The refractive increment for dry mass, in mL/g: 0.18 to 0.21 for protein.")},
                           [](Recipe& recipe, double increment) { recipe.material.increment = increment; });
    connect(&bench.document, &Document::changed, this, &PhaseSection::showState);
    connect(&bench.viewState, &ViewState::contentChanged, this, &PhaseSection::showState);
    hide();
}

void PhaseSection::addRegions() {
    const auto button = [this](const QString& name, const QString& text, auto clicked) {
        auto* made = new QToolButton;
        made->setObjectName(name);
        made->setText(text);
        connect(made, &QToolButton::clicked, this, clicked);
        return made;
    };
    QToolButton* add = button("addFlatRegion", tr("Add"), [this] {
        const std::optional<Region> region = bench().viewState.marks().region;
        bench().notices.show(
            {"flatten", Notice::Kind::Advice,
             region ? "" : tr("First drag a region (R) over some background, then add it.")});
        if (region && bench().edit(tr("Add a background region"),
                                   [&](Recipe& recipe) { recipe.flattening.regions.push_back(*region); }))
            bench().viewState.mark(&Marks::region, std::nullopt);
    });
    clearRegions_ = button("clearFlatRegions", tr("Clear"), [this] {
        bench().edit(tr("Clear the background regions"),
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
        ViewState& state = bench().viewState;
        const Split split = state.split();
        state.setView(static_cast<View>(unit_->currentData().toInt()));
        state.setSplit(split);
    });
}

void PhaseSection::showState() {
    const Recipe& recipe = bench().document.recipe();
    const View view = bench().viewState.view();
    setVisible(view == View::Phase || isUnwrapped(view) ||
               bench().viewState.split() == Split::ModulusAndPhase);
    const auto& [order, regions] = recipe.flattening;
    order_->setCurrentIndex(order.value_or(-1) + 1);
    showField(regions_, order.has_value());
    regionCount_->setText(regions.empty() ? tr("Found") : tr("%1 drawn").arg(regions.size()));
    clearRegions_->setVisible(!regions.empty());

    const auto& [reflects, indexStep, increment] = recipe.material;
    showField(unit_, isUnwrapped(view));
    qobject_cast<QListView*>(unit_->view())
        ->setRowHidden(unit_->findData(static_cast<int>(View::DryMass)), isInline(recipe.mode));
    unit_->setCurrentIndex(unit_->findData(static_cast<int>(view)));
    showField(unwrapping_, isUnwrapped(view));
    unwrapping_->setCurrentIndex(static_cast<int>(recipe.unwrapping));
    reflects_->setVisible(view == View::Height);
    reflects_->setChecked(reflects);
    showField(indexStep_, view == View::Height && !reflects);
    indexStep_->setValue(indexStep != 0 ? std::optional(indexStep) : std::nullopt);
    showField(increment_, view == View::DryMass);
    increment_->setValue(increment);
}

} // namespace hololoupe
