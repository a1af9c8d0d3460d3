#include "app/gui/features/cleaning/mend_tool.h"

#include "app/paint/drawing.h"
#include "core/document/outline_edits.h"

#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <QToolBar>

namespace hololoupe {

Tool::Description MendTool::describe() const {
    return {"mend", tr("Mend an outline"), "E",
            tr("Paint over a clean to add to it or erase from it, or drag a line across it to split it.")};
}

void MendTool::addOptions(QToolBar& bar) {
    use_ = new QComboBox;
    use_->setObjectName("mendUse");
    use_->setAccessibleName(tr("What the brush does"));
    use_->addItems({tr("Add"), tr("Erase"), tr("Split")});
    radius_ = new QSpinBox;
    radius_->setObjectName("mendRadius");
    radius_->setRange(1, 200);
    radius_->setValue(6);
    radius_->setSuffix(tr(" px"));
    radius_->setAccessibleName(tr("Radius of the brush"));
    for (QWidget* widget : std::initializer_list<QWidget*>{use_, new QLabel(tr("Radius")), radius_})
        bar.addWidget(widget);
    connect(use_, &QComboBox::currentIndexChanged, radius_,
            [this] { radius_->setEnabled(use() != Use::Split); });
}

MendTool::Use MendTool::use() const {
    return static_cast<Use>(use_->currentIndex());
}

double MendTool::brushRadius() const {
    return use() == Use::Split ? 1 : radius_->value();
}

bool MendTool::press(const Pointer& pointer) {
    brush_ = Clean{.centre = pointer.point(), .radius = brushRadius()};
    return true;
}

void MendTool::drag(const Pointer& pointer) {
    hovered_ = pointer;
    if (brush_ && brush_->stroke.size() < maxCleanPoints &&
        Line{brush_->path().back(), pointer.point()}.length() >= 1)
        brush_->stroke.push_back(pointer.point());
    emit changed();
}

std::optional<std::size_t> MendTool::cleanUnder(const Clean& brush) const {
    const std::vector<Clean>& cleans = context_.document.recipe().cleans;
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < cleans.size(); ++index) {
        const Clean& clean = cleans[index];
        if (!clean.appliesTo(context_.document.frame()) || clean.findsOutline)
            continue;
        const auto isNear = [](const Clean& shape, double reach) {
            return [&shape, reach](Point point) { return shape.distanceTo(point) < reach; };
        };
        const double reach = brush.radius + clean.radius;
        if ((std::ranges::any_of(brush.path(), isNear(clean, reach)) ||
             std::ranges::any_of(clean.path(), isNear(brush, reach))) &&
            (!found || context_.viewState.marks().holdsClean(index)))
            found = index;
    }
    return found;
}

void MendTool::release(const Pointer& /*pointer*/) {
    const std::optional<Clean> brush = std::exchange(brush_, std::nullopt);
    const std::optional<std::size_t> index = brush ? cleanUnder(*brush) : std::nullopt;
    emit changed();
    if (!brush || !index) {
        emit context_.notices.announced(tr("Start on a clean. The Clean tool makes one."));
        return;
    }
    const std::size_t mended = index.value_or(0);
    const Clean clean = context_.document.recipe().cleans[mended];
    const int number = layerNumbersOf(context_.document.recipe().cleans)[mended];
    std::vector<Clean> pieces = use() == Use::Add     ? std::vector{withAdded(clean, *brush)}
                                : use() == Use::Erase ? withErased(clean, *brush)
                                                      : splitAlong(clean, brush->path());
    // Only one piece can stand for the object that is followed.
    for (std::size_t piece = 1; piece < pieces.size(); ++piece)
        pieces[piece].series.reset();
    if (pieces != std::vector{clean})
        context_.editor.replaceCleans(
            (use() == Use::Split ? tr("Split clean %1") : tr("Mend clean %1")).arg(number), {mended}, pieces);
}

void MendTool::hover(const std::optional<Pointer>& pointer) {
    hovered_ = pointer;
    emit changed();
}

void MendTool::paint(QPainter& painter, const Backdrop& backdrop) const {
    if (hovered_)
        strokeOutlined(painter,
                       outlineOf(brush_.value_or(Clean{.centre = hovered_->point(), .radius = brushRadius()}),
                                 backdrop.mapping),
                       QPen(Qt::white, 1.2));
}

} // namespace hololoupe
