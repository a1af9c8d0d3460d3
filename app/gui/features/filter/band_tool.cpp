#include "app/gui/features/filter/band_tool.h"

#include "app/paint/drawing.h"

#include <QPainterPath>

namespace hololoupe {
namespace {

QPoint zeroFrequency(Size size) {
    return {size.width / 2, size.height / 2};
}

} // namespace

BandTool::BandTool(const FilterContext& context, QObject* parent) : Tool(parent), context_(context) {
    connect(&context.document, &ObservedDocument::changed, this, &Overlay::changed);
}

Tool::Description BandTool::describe() const {
    return {.hint = tr("Drag a ring to set the band-pass. Only what lies between the two is kept.")};
}

Band BandTool::shownBand() const {
    return context_.document.recipe().band.value_or(
        Band{0, std::floor(context_.document.size().width / 2.0)});
}

double BandTool::cyclesAt(const Pointer& pointer) const {
    const Size size = context_.document.size();
    const QPointF bin = pointer.pixel - zeroFrequency(size);
    return std::hypot(bin.x(), bin.y() * size.width / size.height);
}

double Band::*BandTool::ringAt(const Pointer& pointer) const {
    const Band band = shownBand();
    const double cycles = cyclesAt(pointer);
    double Band::*nearest = cycles < (band.low + band.high) / 2 ? &Band::low : &Band::high;
    return pointer.isNear((cycles - band.*nearest) / 1.5) ? nearest : nullptr;
}

bool BandTool::press(const Pointer& pointer) {
    ring_ = ringAt(pointer);
    gesture_ = context_.document.beginGesture();
    return ring_ != nullptr;
}

void BandTool::drag(const Pointer& pointer) {
    Band band = shownBand();
    const double cycles = std::round(cyclesAt(pointer));
    band.*ring_ = ring_ == &Band::low ? std::min(cycles, band.high) : std::max(cycles, band.low);
    context_.editor.edit(
        tr("Change the band-pass"), [&](Recipe& recipe) { recipe.band = band; }, gesture_);
}

void BandTool::hover(const std::optional<Pointer>& pointer) {
    ring_ = pointer ? ringAt(*pointer) : nullptr;
}

QCursor BandTool::cursor() const {
    return ring_ ? Qt::SizeAllCursor : Qt::OpenHandCursor;
}

void BandTool::paint(QPainter& painter, const Backdrop& backdrop) const {
    if (backdrop.view != View::Spectrum)
        return;
    const Size size = context_.document.size();
    const bool isOn = context_.document.recipe().band.has_value();
    const QPointF centre = backdrop.mapping.toWidget(QPointF(zeroFrequency(size)));
    for (const double cycles : {shownBand().low, shownBand().high}) {
        const double radius = cycles * backdrop.mapping.scale;
        QPainterPath ring;
        ring.addEllipse(centre, radius, radius * size.height / size.width);
        strokeOutlined(painter, ring, QPen(markColour, 1.2, isOn ? Qt::SolidLine : Qt::DashLine));
        drawHandle(painter, centre + QPointF(radius, 0));
        if (isOn)
            drawTag(painter, centre + QPointF(radius + 8, 0), Qt::AlignLeft, QString::number(cycles));
    }
}

} // namespace hololoupe
