#include "app/gui/features/objects/object_tool.h"

#include "app/paint/drawing.h"
#include "core/export/marks.h"

#include <QToolBar>

namespace hololoupe {
namespace {

/// Calls visit(index, object) for those of the frame on show.
template <class Visit>
void forEachInFrame(const ObjectsContext& context, Visit visit) {
    const std::vector<MeasuredObject>& all = context.objects.shown();
    const int frame = context.document.source().numbers.numberOf(context.renderer.rendering().frameIndex);
    if (!context.objects.fitPicture())
        return;
    for (auto object = std::ranges::lower_bound(all, frame, {}, &MeasuredObject::frame);
         object != all.end() && object->frame == frame; ++object)
        visit(static_cast<std::size_t>(object - all.begin()), *object);
}

} // namespace

ObjectOutlines::ObjectOutlines(const ObjectsContext& context, QObject* parent)
    : Overlay(parent), context_(context) {
    connect(&context.objects, &ObjectList::selectionChanged, this, &Overlay::changed);
}

void ObjectOutlines::paint(QPainter& painter, const Backdrop& backdrop) const {
    if (!showsPlaces(backdrop.view) || !context_.viewState.guides().objects)
        return;
    forEachInFrame(context_, [&](std::size_t index, const MeasuredObject& object) {
        const QPainterPath path = pathOf(object.outline, backdrop.mapping);
        if (!path.controlPointRect().intersects(backdrop.bounds))
            return;
        const bool isSelected = std::ranges::count(context_.objects.selected(), index) > 0;
        const QColor colour = isSelected ? markColour : QColor(colourOfObjects);
        strokeOutlined(painter, path, QPen(colour, isSelected ? 2 : 1));
        drawNumber(painter, path.controlPointRect(), object.number, colour);
    });
}

Tool::Description ObjectTool::describe() const {
    return {"findObjects", tr("Objects"), "J",
            tr("Finds and measures all objects. Click one to select it, and Shift+click for more.")};
}

void ObjectTool::addOptions(QToolBar& bar) {
    bar.setToolButtonStyle(Qt::ToolButtonTextOnly);
    bar.addActions(searches_);
}

bool ObjectTool::press(const Pointer& pointer) {
    std::optional<std::size_t> nearest;
    double least = HUGE_VAL;
    forEachInFrame(context_, [&](std::size_t index, const MeasuredObject& object) {
        if (const double away = distanceToArea(object.outline, pointer.point());
            pointer.isNear(away) && away < least) {
            least = away;
            nearest = index;
        }
    });
    std::vector<std::size_t> selected =
        pointer.modifiers & Qt::ShiftModifier ? context_.objects.selected() : std::vector<std::size_t>();
    if (nearest && std::erase(selected, *nearest) == 0)
        selected.push_back(*nearest);
    context_.objects.select(selected);
    return nearest.has_value();
}

} // namespace hololoupe
