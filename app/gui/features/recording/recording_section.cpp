#include "app/gui/features/recording/recording_section.h"

#include "app/gui/features/recording/background_field.h"

#include <QCheckBox>
#include <QComboBox>

namespace hololoupe {

RecordingSection::RecordingSection(const RecordingContext& context)
    : RecipeSection(context.document, context.editor, "recording", tr("Recording"), true), context_(context),
      background_(new BackgroundField(context)), dark_(new FileField("dark", tr("Choose the dark frame"))),
      window_(ValueEdit::forNumber("movingWindow",
                                   [this](double frames) {
                                       context_.editor.setBackground(
                                           {.kind = Background::Kind::Moving,
                                            .window = static_cast<int>(std::clamp(frames, 0.0, 1e9))});
                                   })),
      mode_(new QComboBox), channel_(new QComboBox), mosaic_(new QComboBox) {
    mode_->setObjectName("mode");
    for (const Kind& kind : kinds)
        mode_->addItem(kind.title, mode_->count());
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
    addSetting("background-method",
               [](const Recipe& recipe) { return recipe.backgroundMethod != BackgroundMethod::Divide; });
    addField(tr("Dark frame"), dark_,
             tr("What the camera records with the light off. It is subtracted first."));
    addSetting("pedestal", [](const Recipe& recipe) { return recipe.pedestal > 0; });
    mosaic_->setObjectName("bayer");
    mosaic_->addItem(tr("None"));
    for (const char* pattern : std::span(namesOf<Mosaic>).subspan(1))
        mosaic_->addItem(pattern);
    addField(tr("Bayer mosaic"), mosaic_,
             tr("The colours of the top-left four pixels, where a colour camera stored its raw mosaic."));
    addField(tr("Channel"), channel_,
             tr("The colour to use. The one nearest the laser's has the least noise."));

    addSetting("flicker",
               [](const Recipe& recipe) { return recipe.background.kind != Background::Kind::None; });
    rate_ = addNumber({"recordedRate", tr("Frame rate"),
                       tr("Frames a second of the recording, for times in seconds and speeds in µm/s. One "
                          "frame a minute is 1/60. With 0, the file's own times count.")},
                      [](Recipe& recipe, double rate) { recipe.frameRate = rate; });
    rate_->setPlaceholderText(tr("not known"));
    connect(mode_, &QComboBox::activated, this, [this](int index) {
        context_.editor.changeMode(static_cast<Mode>(mode_->itemData(index).toInt()));
        showRecipe(); // Until the frames have loaded, and if they do not.
    });
    connect(channel_, &QComboBox::activated, this, [this](int index) {
        context_.editor.editInputs(tr("Change the channel"),
                                   [=](Recipe& recipe) { recipe.channel = static_cast<Channel>(index); });
    });
    connect(mosaic_, &QComboBox::activated, this, [this](int index) {
        context_.editor.editInputs(tr("Change the mosaic"),
                                   [=](Recipe& recipe) { recipe.mosaic = static_cast<Mosaic>(index); });
    });
    connect(dark_, &FileField::chosen, this, [this](const std::filesystem::path& path) {
        context_.editor.editInputs(tr("Change the dark frame"), [=](Recipe& recipe) {
            recipe.dark = path;
            recipe.darkDataset.clear();
        });
    });
    addOtherSettings(Setting::Panel::Recording);
    connect(&context.document, &ObservedDocument::changed, this, &RecordingSection::showRecipe);
}

void RecordingSection::showRecipe() {
    const Recipe& recipe = context_.document.recipe();
    mode_->setCurrentIndex(mode_->findData(static_cast<int>(recipe.mode)));
    channel_->setCurrentIndex(static_cast<int>(recipe.channel));
    window_->setValue(recipe.background.window);
    showField(window_, recipe.kind().usesBackground && recipe.background.kind == Background::Kind::Moving);
    const double rate = context_.document.frameRate();
    rate_->setValue(rate > 0 ? std::optional(rate) : std::nullopt);
    showField(rate_, context_.document.frameCount() > 1);
    dark_->setPath(recipe.dark);
    showField(background_, recipe.kind().usesBackground);
    showField(dark_, recipe.kind().holdsCounts);
    const bool isColour = context_.document.source().colour;
    showField(channel_, isColour || recipe.mosaic != Mosaic::None);
    mosaic_->setCurrentIndex(static_cast<int>(recipe.mosaic));
    showField(mosaic_, !isColour && recipe.kind().holdsCounts);
}

} // namespace hololoupe
