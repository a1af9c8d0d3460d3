#include "app/gui/features/measure/line_tool.h"

namespace hololoupe {

Tool::Description LineTool::describe() const {
    return {"line", tr("Ruler and profile"), "L",
            tr("Drag a line to measure it and plot its profile. Shift keeps it level or upright; Esc "
               "clears it.")};
}

bool LineTool::press(const Pointer& pointer) {
    const std::optional<Line> drawn = context_.viewState.marks().line;
    movingEnd_ = drawn && pointer.isNear(drawn->from) ? &Line::from : &Line::to;
    if (drawn && pointer.isNear((*drawn).*movingEnd_)) {
        line_ = *drawn;
    } else {
        line_.from = line_.to = clampTo(context_.renderer.pictureRegion(), pointer.snapped());
    }
    return true;
}

void LineTool::drag(const Pointer& pointer) {
    const Point fixed = movingEnd_ == &Line::to ? line_.from : line_.to;
    Point end = clampTo(context_.renderer.pictureRegion(), pointer.snapped());
    if (pointer.modifiers & Qt::ShiftModifier)
        end = std::abs(end.x - fixed.x) > std::abs(end.y - fixed.y) ? Point{end.x, fixed.y}
                                                                    : Point{fixed.x, end.y};
    line_.*movingEnd_ = end;
    if (end != fixed)
        context_.viewState.mark(&Marks::line, line_);
}

} // namespace hololoupe
