#include "app/gui/features/slices/slice_tool.h"

#include "app/paint/drawing.h"

#include <QPainterPath>

namespace hololoupe {

SliceTool::SliceTool(const SlicesContext& context, QObject* parent) : Tool(parent), context_(context) {
    connect(&context.document, &ObservedDocument::changed, this, &Overlay::changed);
}

Tool::Description SliceTool::describe() const {
    return {"slice", tr("Slices"), "S",
            tr("Click or drag to cut through the depth there. Click in a slice to go to that depth.")};
}

void SliceTool::activate(const std::optional<Pointer>& pointer) {
    if (pointer && context_.document.isOpen())
        drag(*pointer);
}

bool SliceTool::press(const Pointer& pointer) {
    drag(pointer);
    return true;
}

void SliceTool::drag(const Pointer& pointer) {
    context_.document.setSlicePoint(clampTo(Region::whole(context_.document.size()), pointer.snapped()));
}

void SliceTool::paint(QPainter& painter, const Backdrop& backdrop) const {
    const QPointF at =
        backdrop.mapping.toWidget(toQt(slicePointOf(context_.document.recipe(), context_.document.size())));
    const QRectF box = backdrop.picture & backdrop.bounds;
    QPainterPath cross;
    for (const auto& [from, to] : {std::pair<QPointF, QPointF>{{box.left(), at.y()}, at - QPointF(8, 0)},
                                   {{box.right(), at.y()}, at + QPointF(8, 0)},
                                   {{at.x(), box.top()}, at - QPointF(0, 8)},
                                   {{at.x(), box.bottom()}, at + QPointF(0, 8)}}) {
        cross.moveTo(from);
        cross.lineTo(to);
    }
    painter.setClipRect(box);
    strokeOutlined(painter, cross, QPen(markColour, 1));
}

} // namespace hololoupe
