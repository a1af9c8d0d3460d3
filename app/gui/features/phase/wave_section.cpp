#include "app/gui/features/phase/wave_section.h"

#include "app/gui/state/qt_text.h"
#include "core/base/value_text.h"

#include "app/gui/widgets/actions.h"
#include <QCheckBox>
#include <QComboBox>
#include <QToolButton>

namespace hololoupe {
namespace {

constexpr int usualTwinRounds = 50;

QString listOfSteps(const std::vector<double>& steps, char format, int precision) {
    QStringList texts;
    for (const double step : steps)
        texts << QString::number(step, format, precision);
    return texts.join(", ");
}

} // namespace

WaveSection::WaveSection(const PhaseContext& context)
    : RecipeSection(context.document, context.editor, "wave", tr("Reconstruction")), context_(context) {
    addSideband();
    addShifts();
    addSetting("invert-phase");
    addSetting("propagator");
    removesTwin_ = addSwitch(
        {"removeTwin", tr("Remove the twin image"),
         tr("Takes out the rings that are left around objects in focus, and makes their phase true.")},
        [](Recipe& recipe, bool isOn) { recipe.twinRounds = isOn ? usualTwinRounds : 0; });
    addSetting("twin-rounds", [](const Recipe& recipe) { return recipe.twinRounds > 0; });
    addOtherSettings(Setting::Panel::Wave);
    connect(&context.document, &ObservedDocument::changed, this, &WaveSection::showState);
    connect(&context.renderer, &Renderer::rendered, this, &WaveSection::showState);
    showState();
}

void WaveSection::addSideband() {
    const auto setPart = [this](double Frequency::*part) {
        return [this, part](Recipe& recipe, double value) {
            const auto& shown = context_.renderer.rendering().findings.sideband;
            recipe.sideband.carrier = recipe.sideband.carrier.value_or(shown ? shown->centre : Frequency());
            (*recipe.sideband.carrier).*part = value;
        };
    };
    const QString tip =
        tr("In cycles a pixel. In italics, it was found. The spectrum shows it as a circle to drag.");
    carrierX_ = addNumber({"carrierX", tr("Carrier x"), tip}, setPart(&Frequency::x));
    carrierY_ = addNumber({"carrierY", tr("Carrier y"), tip}, setPart(&Frequency::y));
    radius_ = addNumber(
        {"sidebandRadius", tr("Radius"),
         tr("Of the sideband, in cycles a pixel. A larger one keeps finer detail, and more noise.")},
        [](Recipe& recipe, double radius) { recipe.sideband.radius = radius; });
    findAgain_ = new QToolButton;
    findAgain_->setObjectName("findSideband");
    findAgain_->setText(tr("Find the Sideband Again"));
    form().addRow(findAgain_);
    connect(findAgain_, &QToolButton::clicked, this, [this] {
        context_.editor.edit(tr("Find the sideband"),
                             [](Recipe& recipe) { recipe.sideband = {.isSoft = recipe.sideband.isSoft}; });
    });
    addSetting("soft-sideband");
}

void WaveSection::addShifts() {
    setFrames_ =
        addNumber({"setFrames", tr("Frames in a set"), tr("How many frames in a row make one picture.")},
                  [](Recipe& recipe, double frames) {
                      recipe.shifts.frames = wholeNumberOf(frames);
                      if (std::ssize(recipe.shifts.steps) != *recipe.shifts.frames)
                          recipe.shifts.steps.clear();
                  });
    steps_ = new QLineEdit;
    steps_->setObjectName("phaseSteps");
    addField(tr("Steps"), steps_,
             tr("The reference's phase in each frame, in degrees, such as 0, 90, 180, 270. Left empty, they "
                "are estimated and shown in grey."));
    connect(steps_, &QLineEdit::editingFinished, this, &WaveSection::takeSteps);
}

void WaveSection::takeSteps() {
    if (!steps_->isModified())
        return;
    const std::string text = steps_->text().trimmed().toStdString();
    steps_->setModified(false);
    context_.editor.edit(tr("Change the phase steps"), [&](Recipe& recipe) {
        recipe.shifts = {recipe.shifts.setLength(context_.document.frameCount())};
        if (!text.empty()) {
            recipe.shifts.frames.reset();
            std::ranges::transform(splitList(text), std::back_inserter(recipe.shifts.steps), parseNumber);
        }
    });
    showState();
}

void WaveSection::showState() {
    const Recipe& recipe = context_.document.recipe();
    const Findings& found = context_.renderer.rendering().findings;
    const auto showPart = [&](ValueEdit* field, std::optional<double> given, double used) {
        showField(field, recipe.kind().hasCarrier);
        field->setValue(given || !found.sideband ? given : std::round(used * 1e5) / 1e5);
        QFont style = field->font();
        style.setItalic(!given);
        field->setFont(style);
    };
    const auto& [carrier, radius, isSoft] = recipe.sideband;
    const FrequencyDisk used = found.sideband.value_or(FrequencyDisk());
    showPart(carrierX_, carrier ? std::optional(carrier->x) : std::nullopt, used.centre.x);
    showPart(carrierY_, carrier ? std::optional(carrier->y) : std::nullopt, used.centre.y);
    showPart(radius_, radius, used.radius);
    findAgain_->setVisible(recipe.kind().hasCarrier && (carrier || radius));
    showField(setFrames_, recipe.kind().combinesFrames);
    showField(steps_, recipe.kind().combinesFrames);
    setFrames_->setValue(recipe.shifts.setLength(context_.document.frameCount()));
    if (!steps_->isModified())
        steps_->setText(listOfSteps(recipe.shifts.steps, 'g', 6));
    steps_->setPlaceholderText(listOfSteps(found.steps, 'f', 1));

    removesTwin_->setVisible(canRemoveTwin(recipe));
    removesTwin_->setChecked(recipe.twinRounds > 0);
}

} // namespace hololoupe
