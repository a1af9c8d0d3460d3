#include "app/gui/features/filter/spectrum_tool.h"

#include "app/gui/widgets/section.h"
#include "app/paint/drawing.h"

#include <QAction>
#include <QLabel>
#include <QPainterPath>
#include <QToolBar>
#include <QToolButton>

namespace hololoupe {
namespace {

constexpr QColor notchColour(120, 200, 255);

double gapBetween(Frequency a, Frequency b) {
    return std::hypot(std::remainder(a.x - b.x, 1), std::remainder(a.y - b.y, 1));
}

/// Into the spectrum as it is shown, and to digits that can be typed in again.
double shownFrequency(double frequency) {
    return std::round(std::remainder(frequency, 1) * 1e5) / 1e5;
}

} // namespace

SpectrumTool::SpectrumTool(const FilterContext& context, QObject* parent)
    : Tool(parent), context_(context), band_(context, nullptr),
      placesNotches_(new QAction(tr("Place Notches"), this)) {
    placesNotches_->setObjectName("placeNotches");
    placesNotches_->setCheckable(true);
    placesNotches_->setToolTip(tr("A bright spot is a set of parasitic fringes, which a notch takes out"));
    connect(&context.document, &ObservedDocument::changed, this, &Overlay::changed);
    connect(&context.renderer, &Renderer::rendered, this, &Overlay::changed);
}

void SpectrumTool::addOptions(QToolBar& bar) {
    bar.addAction(placesNotches_);
    static_cast<QToolButton*>(bar.widgetForAction(placesNotches_))->setAutoRaise(false);
    QLabel* hint = faintLabel();
    hint->setWordWrap(false);
    bar.addWidget(hint);
    const auto showHint = [this, hint] {
        hint->setText(placesNotches_->isChecked()
                          ? tr("Click a bright spot to take it out, or a notch to delete it.")
                      : isOffAxis() ? tr("Drag the circle to move the sideband, or its rim to resize it.")
                                    : band_.describe().hint);
    };
    connect(placesNotches_, &QAction::toggled, hint, showHint);
    connect(&context_.document, &ObservedDocument::changed, hint, showHint);
}

/// The recipe is ahead of the picture during a drag. With none found, it offers a circle to start from.
std::optional<FrequencyDisk> SpectrumTool::sideband() const {
    if (!isOffAxis())
        return std::nullopt;
    const FrequencyDisk used =
        context_.renderer.rendering().findings.sideband.value_or(FrequencyDisk{{0.25, 0.25}, 0.1});
    const Sideband& given = context_.document.recipe().sideband;
    return FrequencyDisk{given.carrier.value_or(used.centre), given.radius.value_or(used.radius)};
}

Frequency SpectrumTool::frequencyAt(QPointF pixel) const {
    const Size size = context_.document.size();
    const QPointF bin = pixel - QPoint(size.width / 2, size.height / 2);
    return {bin.x() / size.width, bin.y() / size.height};
}

std::optional<SpectrumTool::Grip> SpectrumTool::gripAt(const Pointer& pointer) const {
    const Frequency mouse = frequencyAt(pointer.pixel);
    const auto gripOn = [&](FrequencyDisk disk, int side, std::optional<std::size_t> notch) {
        const double gap = gapBetween(mouse, {side * disk.centre.x, side * disk.centre.y});
        const bool isOnRim =
            gap > disk.radius / 2 && pointer.isNear((gap - disk.radius) * context_.document.size().width);
        return isOnRim || gap < disk.radius ? std::optional(Grip{notch, disk, isOnRim, side, mouse})
                                            : std::nullopt;
    };
    const std::vector<FrequencyDisk>& notches = context_.document.recipe().notches;
    for (std::size_t index = 0; index < notches.size(); ++index)
        for (const int side : {1, -1})
            if (const auto grip = gripOn(notches[index], side, index))
                return grip;
    const std::optional<FrequencyDisk> disk = sideband();
    return disk ? gripOn(*disk, 1, std::nullopt) : std::nullopt;
}

bool SpectrumTool::press(const Pointer& pointer) {
    gesture_ = context_.document.beginGesture();
    grip_ = gripAt(pointer);
    if (placesNotches_->isChecked())
        toggleNotch(pointer);
    dragsBand_ = !placesNotches_->isChecked() && !grip_ && !isOffAxis() && band_.press(pointer);
    return placesNotches_->isChecked() || grip_ || dragsBand_;
}

void SpectrumTool::toggleNotch(const Pointer& pointer) {
    const Size size = context_.document.size();
    const std::optional<std::size_t> index = std::exchange(grip_, std::nullopt).value_or(Grip()).notch;
    if (index) {
        context_.editor.edit(tr("Delete a notch"),
                             [&](Recipe& recipe) { recipe.notches.erase(recipe.notches.begin() + *index); });
    } else if (Region::whole(size).contains(qRound(pointer.pixel.x()), qRound(pointer.pixel.y()))) {
        const auto [x, y] = frequencyAt(brightestNear(pointer));
        const double radius = std::min(std::max(0.008, 3.0 / std::min(size.width, size.height)), 0.1);
        const FrequencyDisk notch{{shownFrequency(x), shownFrequency(y)}, shownFrequency(radius)};
        context_.editor.edit(tr("Add a notch"), [&](Recipe& recipe) { recipe.notches.push_back(notch); });
    }
}

QPointF SpectrumTool::brightestNear(const Pointer& pointer) const {
    const Layer* layer = context_.renderer.activeLayer();
    QPoint best = pointer.pixel.toPoint();
    if (!layer || layer->view != View::Spectrum)
        return best;
    const Picture& picture = *layer->picture;
    const Region near = Region{best.x(), best.y(), 1, 1}
                            .grown(static_cast<int>(std::min(6 / pointer.scale, 64.0)))
                            .intersected(picture.region());
    const auto valueAt = [values = picture.hostValues(), width = picture.size().width](int x, int y) {
        return values[y * width + x];
    };
    for (int y = near.y; y < near.y + near.height; ++y)
        for (int x = near.x; x < near.x + near.width; ++x)
            if (valueAt(x, y) > valueAt(best.x(), best.y()))
                best = {x, y};
    return best;
}

void SpectrumTool::drag(const Pointer& pointer) {
    if (dragsBand_)
        band_.drag(pointer);
    if (!grip_)
        return;
    const Frequency mouse = frequencyAt(pointer.pixel);
    const auto [x, y] = grip_->disk.centre;
    FrequencyDisk disk = grip_->disk;
    if (grip_->resizes)
        disk.radius =
            shownFrequency(std::clamp(gapBetween(mouse, {grip_->side * x, grip_->side * y}), 1e-3, 0.49));
    else
        disk.centre = {shownFrequency(x + grip_->side * (mouse.x - grip_->start.x)),
                       shownFrequency(y + grip_->side * (mouse.y - grip_->start.y))};
    if (gapBetween(disk.centre, {}) < 2e-3)
        return;
    const auto change = [&](Recipe& recipe) {
        if (!grip_->notch)
            recipe.sideband = {grip_->resizes ? recipe.sideband.carrier : disk.centre, disk.radius,
                               recipe.sideband.isSoft};
        else if (*grip_->notch < recipe.notches.size())
            recipe.notches[*grip_->notch] = disk;
    };
    context_.editor.edit(grip_->notch ? tr("Change a notch") : tr("Change the sideband"), change, gesture_);
}

void SpectrumTool::hover(const std::optional<Pointer>& pointer) {
    grip_ = pointer ? gripAt(*pointer) : std::nullopt;
    band_.hover(isOffAxis() ? std::nullopt : pointer);
}

QCursor SpectrumTool::cursor() const {
    if (placesNotches_->isChecked())
        return Qt::CrossCursor;
    return !grip_ ? band_.cursor() : grip_->resizes ? Qt::SizeHorCursor : Qt::SizeAllCursor;
}

void SpectrumTool::paint(QPainter& painter, const Backdrop& backdrop) const {
    if (backdrop.view != View::Spectrum)
        return;
    if (!isOffAxis())
        band_.paint(painter, backdrop);
    painter.setClipRect(backdrop.picture);
    if (const std::optional<FrequencyDisk> disk = sideband())
        paintDisk(painter, backdrop.mapping, *disk, QPen(markColour, 1.5), tr("Sideband"));
    for (const auto& [centre, radius] : context_.document.recipe().notches)
        for (const int side : {1, -1})
            paintDisk(painter, backdrop.mapping, {{side * centre.x, side * centre.y}, radius},
                      QPen(notchColour, 1.2), {});
}

/// What leaves one edge of the spectrum comes back in at the other.
void SpectrumTool::paintDisk(QPainter& painter, const Mapping& mapping, FrequencyDisk disk, const QPen& pen,
                             const QString& tag) const {
    const Size size = context_.document.size();
    const QPointF centre = mapping.toWidget(QPoint(size.width / 2, size.height / 2) +
                                            QPointF(std::remainder(disk.centre.x, 1) * size.width,
                                                    std::remainder(disk.centre.y, 1) * size.height));
    const QSizeF period = QSizeF(size.width, size.height) * mapping.scale, radii = period * disk.radius;
    QPainterPath path;
    for (const int across : {-1, 0, 1})
        for (const int down : {-1, 0, 1})
            path.addEllipse(centre + QPointF(across * period.width(), down * period.height()), radii.width(),
                            radii.height());
    strokeOutlined(painter, path, pen);
    if (tag.isEmpty())
        return;
    drawHandle(painter, centre + QPointF(radii.width(), 0));
    drawTag(painter, centre - QPointF(0, radii.height() + 6), Qt::AlignBottom, tag);
}

} // namespace hololoupe
