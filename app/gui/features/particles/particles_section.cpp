#include "app/gui/features/particles/particles_section.h"

#include "app/gui/state/qt_text.h"
#include <QCheckBox>
#include <QComboBox>

namespace hololoupe {
namespace {

int wholeNumber(double value, int least, int most) {
    if (value != std::floor(value) || value < least || value > most)
        throw Error("{}", ParticlesSection::tr("This must be a whole number from %1 to %2.")
                              .arg(least)
                              .arg(most)
                              .toStdString());
    return static_cast<int>(value);
}

double positive(double value) {
    if (value <= 0)
        throw Error("{}", ParticlesSection::tr("This must be more than 0.").toStdString());
    return value;
}

} // namespace

ParticlesSection::ParticlesSection(const ParticlesContext& context)
    : Section("particles", tr("Particles"), false), context_(context), method_(new QComboBox),
      measure_(new QComboBox), fixed_(new QCheckBox(tr("Keep the first frame's threshold"))) {
    method_->setObjectName("locateMethod");
    method_->addItems({tr("Clean"), tr("Threshold")});
    addField(tr("Method"), method_,
             tr("<b>Clean</b> fits the clearest objects, takes them out and looks again, and needs no "
                "settings.<br>"
                "<b>Threshold</b> is HoloTracker's method. It wants a band-pass, under Filter."));
    connect(method_, &QComboBox::activated, this, [this](int index) {
        changeLocate([=](LocateSettings& settings) { settings.method = static_cast<LocateMethod>(index); });
    });
    addThresholdFields();
    addLinkFields();
    connect(&context.particles, &Particles::settingsChanged, this, &ParticlesSection::showSettings);
    connect(&context.document, &ObservedDocument::changed, this, &ParticlesSection::showSettings);
    showSettings();
}

void ParticlesSection::addThresholdFields() {
    const auto whole = [this](const QString& name, int LocateSettings::*member, int least, int most) {
        return ValueEdit::forNumber(name, [=, this](double value) {
            changeLocate(
                [&](LocateSettings& settings) { settings.*member = wholeNumber(value, least, most); });
        });
    };
    planes_ = ValueEdit::forNumber("locatePlanes", [this](double value) {
        context_.document.edit(tr("Change the number of planes"),
                               [&](Recipe& recipe) { recipe.planes = wholeNumber(value, 2, maxPlanes); });
    });
    window_ = whole("locateWindow", &LocateSettings::window, 1, 255);
    sigmas_ = ValueEdit::forNumber("locateSigmas", [this](double value) {
        changeLocate([&](LocateSettings& settings) { settings.sigmas = positive(value); });
    });
    minVoxels_ = whole("minVoxels", &LocateSettings::minVoxels, 0, 1'000'000'000);
    maxVoxels_ = whole("maxVoxels", &LocateSettings::maxVoxels, 0, 1'000'000'000);
    measure_->addItems({tr("Tenengrad"), tr("Gradient"), tr("Laplacian"), tr("Variance"), tr("Intensity")});
    addField(tr("Planes"), planes_, tr("Evenly spread over the depth range."));
    addField(tr("Measure"), measure_, tr("What is taken for sharpness."));
    addField(tr("Window (px)"), window_, tr("The side of the square over which the measure is averaged."));
    addField(tr("Threshold (σ)"), sigmas_,
             tr("In standard deviations above the volume's mean. Lower finds more, and more that is false."));
    addField(tr("Least voxels"), minVoxels_, tr("Smaller objects are dropped."));
    addField(tr("Most voxels"), maxVoxels_, tr("Larger objects are dropped; 0 keeps all."));
    form().addRow(fixed_);
    connect(measure_, &QComboBox::activated, this, [this](int index) {
        changeLocate([=](LocateSettings& settings) { settings.measure = static_cast<VoxelScore>(index); });
    });
    connect(fixed_, &QCheckBox::clicked, this, [this](bool fixes) {
        changeLocate([=](LocateSettings& settings) { settings.fixesThreshold = fixes; });
    });
}

void ParticlesSection::addLinkFields() {
    const auto length = [this](const QString& name, double LinkSettings::*member) {
        return ValueEdit::forOptics(name, 5e-6, [=, this](double value) {
            changeLink([&](LinkSettings& settings) { settings.*member = value == 0 ? 0 : positive(value); });
        });
    };
    const auto whole = [this](const QString& name, int LinkSettings::*member, int least) {
        return ValueEdit::forNumber(name, [=, this](double value) {
            changeLink(
                [&](LinkSettings& settings) { settings.*member = wholeNumber(value, least, 100'000); });
        });
    };
    search_ = length("linkSearch", &LinkSettings::search);
    depthSearch_ = length("linkDepthSearch", &LinkSettings::depthSearch);
    memory_ = whole("linkMemory", &LinkSettings::memory, 0);
    minLength_ = whole("linkMinLength", &LinkSettings::minLength, 1);
    addField(tr("Longest step"), search_,
             tr("How far an object may move sideways from one frame to the next. Empty, it is taken from the "
                "detections."));
    addField(tr("…in depth"), depthSearch_, tr("The same in depth, which is measured less well."));
    addField(tr("Memory"), memory_, tr("For how many frames an object may go missing and keep its track."));
    addField(tr("Least points"), minLength_, tr("Shorter tracks are not counted."));
}

void ParticlesSection::changeLocate(const std::function<void(LocateSettings&)>& change) {
    LocateSettings settings = context_.particles.locateSettings();
    change(settings);
    context_.particles.setLocateSettings(settings);
}

void ParticlesSection::changeLink(const std::function<void(LinkSettings&)>& change) {
    LinkSettings settings = context_.particles.linkSettings();
    change(settings);
    context_.particles.setLinkSettings(settings);
}

void ParticlesSection::showSettings() {
    const LocateSettings& locate = context_.particles.locateSettings();
    const LinkSettings& link = context_.particles.linkSettings();
    const bool hasThreshold = locate.method == LocateMethod::Threshold,
               isFilm = context_.document.frameCount() > 1;
    method_->setCurrentIndex(static_cast<int>(locate.method));
    measure_->setCurrentIndex(static_cast<int>(locate.measure));
    fixed_->setChecked(locate.fixesThreshold);
    fixed_->setVisible(hasThreshold && isFilm);
    showField(measure_, hasThreshold);
    const Linking& linked = context_.particles.linked();
    for (const auto& [field, given, found] : {std::tuple(search_, link.search, linked.search),
                                              {depthSearch_, link.depthSearch, linked.depthSearch}}) {
        field->setValue(given > 0 ? std::optional(given) : std::nullopt);
        field->setPlaceholderText(found > 0 ? tr("auto: %1").arg(lengthText(found, 2)) : tr("auto"));
        showField(field, isFilm);
    }
    for (const auto& [field, value, isShown] : std::initializer_list<std::tuple<ValueEdit*, double, bool>>{
             {planes_, context_.document.recipe().planes.value_or(defaultLocatePlanes), hasThreshold},
             {window_, locate.window, hasThreshold},
             {sigmas_, locate.sigmas, hasThreshold},
             {minVoxels_, locate.minVoxels, hasThreshold},
             {maxVoxels_, locate.maxVoxels, hasThreshold},

             {memory_, link.memory, isFilm},
             {minLength_, link.minLength, isFilm}}) {
        field->setValue(value);
        showField(field, isShown);
    }
}

} // namespace hololoupe
