#include "app/gui/features/filter/filter_section.h"

#include <QCheckBox>

namespace hololoupe {

FilterSection::FilterSection(const FilterContext& context)
    : RecipeSection(context.document, context.editor, "filter", tr("Filter"), false), context_(context),
      filters_(new QCheckBox(tr("Band-pass"))), pads_(new QCheckBox(tr("Pad the edges"))),
      low_(ValueEdit::forNumber("bandLow", setter(&Band::low))),
      high_(ValueEdit::forNumber("bandHigh", setter(&Band::high))) {
    filters_->setObjectName("bandPass");
    filters_->setToolTip(tr("Keeps only the fringes between two frequencies. Cleans are fitted without it."));
    pads_->setToolTip(tr("Keeps light that leaves one edge from coming back in at the other. Without it, the "
                         "image is taken as periodic, which is quicker."));
    form().addRow(filters_);
    addField(tr("From"), low_,
             tr("In cycles across the image's width. Anything above 0 takes out the even light, so that "
                "objects show bright on black."));
    addField(tr("To"), high_, tr("In cycles across the image's width. Lower it to take out fine noise."));
    form().addRow(pads_);

    connect(filters_, &QCheckBox::clicked, this, &FilterSection::switchBand);
    connect(pads_, &QCheckBox::clicked, this, [this](bool pads) {
        context_.editor.edit(tr("Change the padding"),
                             [=](Recipe& recipe) { recipe.pad = pads ? Pad::Auto : Pad::None; });
    });
    addOtherSettings(Setting::Panel::Filter);
    connect(&context.document, &ObservedDocument::opened, this, [this] { lastBand_.reset(); });
    connect(&context.document, &ObservedDocument::changed, this, &FilterSection::showRecipe);
}

ValueEdit::Apply FilterSection::setter(double Band::*end) {
    return [this, end](double cycles) {
        context_.document.edit(tr("Change the band-pass"), [&](Recipe& recipe) {
            if (recipe.band)
                (*recipe.band).*end = cycles;
        });
    };
}

void FilterSection::switchBand(bool isOn) {
    const double width = context_.document.size().width;
    const Band band = lastBand_.value_or(Band{std::ceil(width / 100), std::ceil(width / 4)});
    context_.editor.edit(isOn ? tr("Turn the band-pass on") : tr("Turn the band-pass off"),
                         [&](Recipe& recipe) { recipe.band = isOn ? std::optional(band) : std::nullopt; });
}

void FilterSection::showRecipe() {
    const Recipe& recipe = context_.document.recipe();
    setInUse(recipe.band || !recipe.notches.empty());
    filters_->setChecked(recipe.band.has_value());
    pads_->setChecked(recipe.pad == Pad::Auto);
    showField(low_, recipe.band.has_value());
    showField(high_, recipe.band.has_value());
    if (recipe.band) {
        lastBand_ = recipe.band;
        low_->setValue(recipe.band->low);
        high_->setValue(recipe.band->high);
    }
}

} // namespace hololoupe
