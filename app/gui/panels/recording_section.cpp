#include "app/gui/panels/recording_section.h"

#include "app/gui/panels/background_field.h"

#include <QCheckBox>
#include <QComboBox>

namespace hololoupe {

RecordingSection::RecordingSection(Workbench& bench)
    : Section("recording", tr("Recording"), true), bench_(bench), background_(new BackgroundField(bench)),
      dark_(new FileField("dark", tr("Choose the dark frame"))),
      window_(ValueEdit::forNumber("movingWindow",
                                   [this](double frames) {
                                       bench_.setBackground(
                                           {.kind = Background::Kind::Moving,
                                            .window = static_cast<int>(std::clamp(frames, 0.0, 1e9))});
                                   })),
      pedestal_(ValueEdit::forNumber("pedestal",
                                     [this](double level) {
                                         bench_.document.edit(tr("Change the pedestal"), [=](Recipe& recipe) {
                                             recipe.pedestal = level;
                                         });
                                     })),
      flicker_(new QCheckBox(tr("Match the exposures"))), mode_(new QComboBox), channel_(new QComboBox),
      mosaic_(new QComboBox) {
    mode_->setObjectName("mode");
    for (const auto& [mode, title] : {std::pair(Mode::Inline, tr("In-line")),
                                      {Mode::OffAxis, tr("Off-axis")},
                                      {Mode::PointSource, tr("Point source")},
                                      {Mode::PhaseShifting, tr("Phase shifting")},
                                      {Mode::Field, tr("Field")}})
        mode_->addItem(title, static_cast<int>(mode));
    channel_->addItems({tr("Brightness"), tr("Red"), tr("Green"), tr("Blue")});
    addField(tr("Kind"), mode_,
             tr("<b>In-line</b>: rings around each object.<br><b>Off-axis</b>: fine, even fringes all "
                "over.<br><b>Point source</b>: "
                "in-line, lit from a pinhole with no lens.<br><b>Phase shifting</b>: three or more frames "
                "with a stepped reference.<br>"
                "<b>Field</b>: a wave that another program computed."));
    addField(tr("Background"), background_,
             tr("The same view without the objects. Dividing by it takes out uneven light and the dust on "
                "the optics. Without one, the hologram is divided by its mean. Off-axis, it is the empty "
                "hologram, and also flattens the phase."));
    addField(tr("Over frames"), window_,
             tr("How many frames around the one shown are averaged. It follows a drift, but should be long "
                "enough for the objects to move on."));
    addField(tr("Dark frame"), dark_,
             tr("What the camera records with the light off. It is subtracted first."));
    addField(tr("Pedestal"), pedestal_,
             tr("An even level that is added, since a background was already subtracted from these frames."));
    mosaic_->setObjectName("bayer");
    mosaic_->addItem(tr("None"));
    for (const char* pattern : std::span(namesOf<Mosaic>).subspan(1))
        mosaic_->addItem(pattern);
    addField(tr("Bayer mosaic"), mosaic_,
             tr("The colours of the top-left four pixels, where a colour camera stored its raw mosaic."));
    addField(tr("Channel"), channel_,
             tr("The colour to use. The one nearest the laser's has the least noise."));

    flicker_->setObjectName("flicker");
    flicker_->setToolTip(
        tr("Scales every frame to the brightness of the background, which also cancels laser flicker"));
    form().addRow(flicker_);

    connect(flicker_, &QCheckBox::clicked, this, [this](bool cancels) {
        bench_.edit(tr("Switch the matching of exposures"),
                    [=](Recipe& recipe) { recipe.cancelsFlicker = cancels; });
    });
    connect(mode_, &QComboBox::activated, this, [this](int index) {
        bench_.changeMode(static_cast<Mode>(mode_->itemData(index).toInt()));
        showRecipe(); // Until the frames have loaded, and if they do not.
    });
    connect(channel_, &QComboBox::activated, this, [this](int index) {
        bench_.editInputs(tr("Change the channel"),
                          [=](Recipe& recipe) { recipe.channel = static_cast<Channel>(index); });
    });
    connect(mosaic_, &QComboBox::activated, this, [this](int index) {
        bench_.editInputs(tr("Change the mosaic"),
                          [=](Recipe& recipe) { recipe.mosaic = static_cast<Mosaic>(index); });
    });
    connect(dark_, &FileField::chosen, this, [this](const std::filesystem::path& path) {
        bench_.editInputs(tr("Change the dark frame"), [=](Recipe& recipe) { recipe.dark = path; });
    });
    connect(&bench.document, &Document::changed, this, &RecordingSection::showRecipe);
}

void RecordingSection::showRecipe() {
    const Recipe& recipe = bench_.document.recipe();
    mode_->setCurrentIndex(mode_->findData(static_cast<int>(recipe.mode)));
    channel_->setCurrentIndex(static_cast<int>(recipe.channel));
    window_->setValue(recipe.background.window);
    flicker_->setChecked(recipe.cancelsFlicker);
    flicker_->setVisible(usesBackground(recipe.mode) && recipe.background.kind != Background::Kind::None);
    showField(window_, usesBackground(recipe.mode) && recipe.background.kind == Background::Kind::Moving);
    dark_->setPath(recipe.dark);
    showField(background_, usesBackground(recipe.mode));
    showField(dark_, recipe.mode != Mode::Field);
    const bool isColour = bench_.document.source().colour;
    showField(channel_, isColour || recipe.mosaic != Mosaic::None);
    mosaic_->setCurrentIndex(static_cast<int>(recipe.mosaic));
    showField(mosaic_, !isColour && recipe.mode != Mode::Field);
    pedestal_->setValue(recipe.pedestal);
    showField(pedestal_, recipe.pedestal > 0);
}

} // namespace hololoupe
