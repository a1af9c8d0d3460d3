#include "app/gui/features/focus/depth_bar.h"

#include <QGridLayout>
#include <QLabel>
#include <QSlider>
#include <QStyle>

namespace hololoupe {
namespace {

constexpr int sliderTicks = 2000;

} // namespace

DepthBar::DepthBar(const FocusContext& context)
    : context_(context), document_(context.document), curve_(new Plot), slider_(new QSlider(Qt::Horizontal)),
      z_(createField("depth", tr("The plane shown: its distance from the hologram, towards the light"),
                     [this](double z) { context_.editor.goToDepth(z); })),
      from_(createField("depthFrom", tr("Where the depth range starts"),
                        [this](double z) {
                            document_.setDepthRange(DepthRange{z, document_.depthRange().to});
                        })),
      to_(createField("depthTo", tr("Where the depth range ends"), [this](double z) {
          document_.setDepthRange(DepthRange{document_.depthRange().from, z});
      })) {
    slider_->setObjectName("depthSlider");
    slider_->setAccessibleName(tr("Depth"));
    slider_->setRange(0, sliderTicks);
    slider_->setSingleStep(2);
    slider_->setPageStep(sliderTicks / 50);
    for (ValueEdit* end : {from_, to_}) {
        end->setFrame(false);
        end->setAlignment(Qt::AlignCenter);
    }
    QFont bold = z_->font();
    bold.setBold(true);
    z_->setFont(bold);

    // The curve spans what the middle of the slider's handle does, so that each lies over its own depth.
    const int inset = style()->pixelMetric(QStyle::PM_SliderLength) / 2;
    curve_->setObjectName("focusCurve");
    curve_->setContentsMargins(inset, 0, inset, 0);
    curve_->setFixedHeight(30);
    curve_->setCursor(Qt::PointingHandCursor);
    curve_->setToolTip(tr("How sharp each depth was in the last search. Click to go there."));
    curve_->setPlaceholder(tr("Double-click an object to find its depth"));

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(8, 6, 8, 2);
    layout->setVerticalSpacing(0);
    int column = 0;
    for (QWidget* widget : std::initializer_list<QWidget*>{new QLabel(tr("Depth")), z_, from_, slider_, to_})
        layout->addWidget(widget, 1, column++);
    layout->addWidget(curve_, 0, 3);
    layout->setColumnStretch(3, 1);

    context.exporter.serve(
        *curve_, "focus",
        [this] {
            return Origin{"focus", document_.recipe()};
        },
        [this] { return printedCurve(); });
    connect(curve_, &Plot::picked, this, &DepthBar::moveTo);
    connect(&context.viewState, &ViewState::focusChanged, this, &DepthBar::showCurve);
    connect(slider_, &QSlider::valueChanged, this,
            [this](int tick) { moveTo(static_cast<double>(tick) / sliderTicks); });
    connect(&document_, &ObservedDocument::changed, this, &DepthBar::showRecipe);
    setEnabled(false);
}

ValueEdit* DepthBar::createField(const QString& name, const QString& tip, ValueEdit::Apply apply) {
    ValueEdit* field = ValueEdit::forDepth(name, document_, std::move(apply));
    field->setToolTip(tip);
    field->setAccessibleName(tip);
    field->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return field;
}

void DepthBar::step(double steps) {
    if (isEnabled())
        moveTo(scale().fractionAt(document_.recipe().z) + steps / 200);
}

void DepthBar::moveTo(double fraction) {
    const auto [from, to] = document_.depthRange();
    const double z = scale().depthAt(std::clamp(fraction, 0.0, 1.0));
    // Rounded to digits that the slider can tell apart, so that the plane can be typed in again.
    const int digits = 4 + static_cast<int>(std::log10(std::max(1.0, std::abs(z) / (to - from))));
    context_.editor.goToDepth(std::clamp(roundedDepth(document_.recipe().optics, z, digits), from, to));
}

void DepthBar::showCurve() {
    const std::optional<Focus>& focus = context_.viewState.focus();
    if (!focus)
        return curve_->setChart({});
    QPolygonF points;
    for (const auto& [z, score] : focus->curve)
        points << QPointF(scale().fractionAt(z), score);
    const QRectF range = rangeAround(points);
    curve_->setChart({{{points}}, {0, range.top(), 1, range.height()}});
    curve_->setMarkers({std::clamp(scale().fractionAt(document_.recipe().z), 0.0, 1.0)});
}

Chart DepthBar::printedCurve() const {
    const Optics& optics = document_.recipe().optics;
    Column::Numbers depths, scores;
    const Focus focus = context_.viewState.focus().value_or(Focus());
    for (const auto& [z, score] : focus.curve) {
        depths.push_back(z * (optics.known() ? 1e6 : optics.ringAreaPerDepth()));
        scores.push_back(score);
    }
    return chartOf({"depth", optics.known() ? "um" : "px2", depths}, {"sharpness", "", scores},
                   Chart::Style::Line);
}

void DepthBar::showRecipe() {
    const Recipe& recipe = document_.recipe();
    const auto [from, to] = document_.depthRange();
    setEnabled(recipe.optics.canPropagate());
    z_->setValue(recipe.z);
    from_->setValue(from);
    to_->setValue(to);
    showCurve();
    const QSignalBlocker quiet(slider_);
    slider_->setValue(
        static_cast<int>(std::lround(std::clamp(scale().fractionAt(recipe.z), 0.0, 1.0) * sliderTicks)));
}

} // namespace hololoupe
