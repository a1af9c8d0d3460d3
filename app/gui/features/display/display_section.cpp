#include "app/gui/features/display/display_section.h"

#include "app/paint/legend.h"

#include <QCheckBox>
#include <QComboBox>

namespace hololoupe {
namespace {

QIcon swatchOf(ColourMap map) {
    return QPixmap::fromImage(rampOf(map).scaled(96, 24));
}

/// Counts go by their root, so that the few pixels of the objects show beside the background's peak.
Chart outlineOfCounts(const std::vector<float>& samples, double low, double high) {
    constexpr int bins = 80;
    QPolygonF points;
    double tallest = 1;
    for (int bin = 0; bin < bins; ++bin) {
        const double from = std::lerp(low, high, 1.0 * bin / bins),
                     to = std::lerp(low, high, (bin + 1.0) / bins);
        const double height =
            std::sqrt(std::ranges::lower_bound(samples, to) - std::ranges::lower_bound(samples, from));
        points << QPointF(from, height) << QPointF(to, height);
        tallest = std::max(tallest, height);
    }
    return {{{points}}, {low, 0, high - low, 1.1 * tallest}};
}

} // namespace

DisplaySection::DisplaySection(const DisplayContext& context)
    : Section("display", tr("Display"), true), context_(context), map_(new QComboBox), histogram_(new Plot),
      low_(ValueEdit::forNumber("limitLow", [this](double value) { setLimit(&Limits::low, value); })),
      high_(ValueEdit::forNumber("limitHigh", [this](double value) { setLimit(&Limits::high, value); })),
      locked_(new QCheckBox(tr("Lock"))) {
    map_->setObjectName("colourMap");
    map_->setIconSize({40, 10});
    for (const QString& title :
         {tr("Grey"), tr("Ocean"), tr("Ember"), tr("Balance"), tr("Cyclic"), tr("Viridis"), tr("Magma")})
        map_->addItem(swatchOf(static_cast<ColourMap>(map_->count())), title);
    addField(tr("Colours"), map_,
             tr("Balance suits values on both sides of a middle, and Cyclic a phase that wraps."));
    histogram_->setObjectName("histogram");
    histogram_->setFixedHeight(54);
    histogram_->setCursor(Qt::SizeHorCursor);
    histogram_->setToolTip(tr("Drag the limits of the colours"));
    form().addRow(histogram_);
    locked_->setObjectName("lockContrast");
    locked_->setToolTip(tr("<qt>Keeps these limits, so that depths and frames can be compared. Otherwise "
                           "they follow the picture.</qt>"));
    low_->setAccessibleName(tr("Lower limit"));
    high_->setAccessibleName(tr("Upper limit"));
    auto* limits = new QHBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{low_, high_, locked_})
        limits->addWidget(widget);
    form().addRow(limits);

    connect(map_, &QComboBox::activated, this, [this](int index) {
        changeLook([=](LookChoice& choice, const Look&) { choice.map = static_cast<ColourMap>(index); });
    });
    connect(locked_, &QCheckBox::clicked, this, [this](bool isLocked) {
        changeLook([=](LookChoice& choice, const Look& look) {
            choice.limits = isLocked ? std::optional(look.limits) : std::nullopt;
        });
    });
    context.exporter.serve(
        *histogram_, "histogram",
        [&renderer = context.renderer] {
            return Origin{"render",
                          renderer.rendering().recipe,
                          {{"view", nameOf(renderer.activeLayer()->view)},
                           {"frames", std::to_string(renderer.rendering().frameIndex)}}};
        },
        [&renderer = context.renderer] {
            const Layer& layer = *renderer.activeLayer();
            const std::span<const float> values = layer.picture->hostValues();
            Chart bars =
                histogramOf({"value", "", Column::Numbers(values.begin(), values.end())}, tr("Pixels"));
            bars.xTitle = quantityTitleOf(layer.view);
            return bars;
        });
    connect(histogram_, &Plot::picked, this, &DisplaySection::dragLimit);
    connect(histogram_, &Plot::dropped, this, [this] {
        dragged_ = nullptr;
        showLook();
    });
    connect(&context.renderer, &Renderer::rendered, this, &DisplaySection::showLook);
    connect(&context.viewState, &ViewState::lookChanged, this, &DisplaySection::showLook);
}

void DisplaySection::changeLook(const std::function<void(LookChoice&, const Look&)>& change) {
    if (const Layer* layer = context_.renderer.activeLayer()) {
        LookChoice choice = context_.viewState.lookOf(layer->view);
        change(choice, context_.renderer.lookOf(*layer));
        context_.viewState.setLook(layer->view, choice);
    }
}

void DisplaySection::setLimit(float Limits::*end, double value) {
    changeLook([&](LookChoice& choice, const Look& look) {
        Limits limits = look.limits;
        limits.*end = static_cast<float>(value);
        if (limits.low < limits.high && std::isfinite(limits.high - limits.low))
            choice.limits = limits;
        else if (!dragged_)
            throw Error("{}", tr("The lower limit must be below the upper one.").toStdString());
    });
}

void DisplaySection::dragLimit(double value, bool isNewDrag) {
    const Layer* layer = context_.renderer.activeLayer();
    if (layer && isNewDrag) {
        const Limits limits = context_.renderer.lookOf(*layer).limits;
        dragged_ = value < (limits.low + limits.high) / 2 ? &Limits::low : &Limits::high;
    }
    if (dragged_)
        setLimit(dragged_, value);
}

void DisplaySection::showLook() {
    const Layer* layer = context_.renderer.activeLayer();
    if (!layer)
        return histogram_->setChart({});
    const Look look = context_.renderer.lookOf(*layer);
    map_->setCurrentIndex(static_cast<int>(look.map));
    low_->setValue(look.limits.low);
    high_->setValue(look.limits.high);
    locked_->setChecked(context_.viewState.lookOf(layer->view).limits.has_value());
    histogram_->setMarkers({look.limits.low, look.limits.high});
    if (dragged_) // The axis holds still under the mouse.
        return;
    const Limits natural = resolveLook({}, layer->view, layer->samples).limits;
    const double low = std::min(natural.low, look.limits.low),
                 high = std::max(natural.high, look.limits.high);
    histogram_->setChart(
        outlineOfCounts(layer->samples, low - 0.15 * (high - low), high + 0.15 * (high - low)));
}

} // namespace hololoupe
