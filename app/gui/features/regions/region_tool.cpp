#include "app/gui/features/regions/region_tool.h"

#include "app/gui/features/regions/handles.h"
#include "app/paint/drawing.h"
#include "core/analysis/wand.h"

#include <QKeyEvent>
#include <QToolBar>

namespace hololoupe {

RegionTool::RegionTool(const RegionsContext& context, bool drawsLines, QObject* parent)
    : Tool(parent), context_(context), way_(drawsLines ? Way::Line : Way::Rectangle) {
    connect(&context.document, &ObservedDocument::opened, this, &RegionTool::dropDraft);
}

Tool::Description RegionTool::describe() const {
    if (drawsLines())
        return {"line", tr("Lines and profiles"), "L",
                tr("Drag a line for its length and profile. Shift keeps it level or upright.")};
    return {"region", tr("Regions"), "R",
            tr("Draw a region, or drag one or its handles. Ctrl+drag draws inside one.")};
}

void RegionTool::addOptions(QToolBar& bar) {
    bar.setIconSize({18, 18});
    bar.addActions(buttons_);
}

void RegionTool::setWay(Way way) {
    way_ = way;
    emit shapeChosen();
}

void RegionTool::activate(const std::optional<Pointer>& /*pointer*/) {
    dropDraft();
    context_.viewState.setGuide(&Guides::regions, true);
}

void RegionTool::dropDraft() {
    draft_.clear();
    hold_.reset();
    emit changed();
}

std::optional<RegionTool::Hold> RegionTool::holdAt(const Pointer& pointer) const {
    if (pointer.modifiers & Qt::ControlModifier || isMidway())
        return std::nullopt;
    const std::vector<Roi>& regions = context_.document.recipe().regions;
    std::optional<Hold> smallest;
    for (std::size_t index = 0; index < regions.size(); ++index) {
        const Roi& region = regions[index];
        const std::vector<Point> handles =
            context_.viewState.marks().holdsRegion(index) ? handlesOf(region) : std::vector<Point>();
        for (std::size_t handle = 0; handle < handles.size(); ++handle)
            if (pointer.isNear(handles[handle]))
                return Hold{index, handle};
        if (region.isLine() != drawsLines())
            continue;
        const double gap =
            (region.isLine() ? distanceToPath : distanceToArea)(region.outline(), pointer.point());
        if (pointer.isNear(gap) &&
            (!smallest || region.bounds().size().area() < regions[smallest->region].bounds().size().area()))
            smallest = Hold{index};
    }
    return smallest;
}

Point RegionTool::endAt(const Pointer& pointer, Point start) const {
    Point end = pointer.snapped();
    const double across = end.x - start.x, down = end.y - start.y,
                 side = std::min(std::abs(across), std::abs(down));
    if (pointer.modifiers & Qt::ShiftModifier && way_ <= Way::Ellipse)
        end = {start.x + std::copysign(side, across), start.y + std::copysign(side, down)};
    else if (pointer.modifiers & Qt::ShiftModifier)
        end = std::abs(across) > std::abs(down) ? Point{end.x, start.y} : Point{start.x, end.y};
    return clampTo(context_.renderer.pictureRegion(), end);
}

void RegionTool::select(std::optional<Hold> hold, Qt::KeyboardModifiers modifiers) {
    std::vector<std::size_t> selected = context_.viewState.marks().regions;
    const bool wasSelected = hold && std::erase(selected, hold->region) > 0;
    if (!wasSelected && !(modifiers & Qt::ShiftModifier))
        selected.clear();
    if (hold)
        selected.push_back(hold->region);
    context_.viewState.mark(&Marks::regions, selected);
}

bool RegionTool::press(const Pointer& pointer) {
    gesture_ = context_.document.beginGesture();
    before_ = context_.document.recipe().regions;
    hasMoved_ = false;
    hold_ = holdAt(pointer);
    pressed_ = hold_ ? pointer.snapped() : clampTo(context_.renderer.pictureRegion(), pointer.snapped());
    select(hold_, pointer.modifiers);
    if (hold_)
        return true;
    if (way_ == Way::Wand)
        useWand(pressed_);
    else if (way_ == Way::Polygon || way_ == Way::Polyline)
        addCorner(pointer);
    else if (way_ == Way::Freehand)
        draft_ = {pressed_};
    return true;
}

void RegionTool::addCorner(const Pointer& pointer) {
    if (draft_.size() > 1 &&
        (pointer.isNear(draft_.back()) || (way_ == Way::Polygon && pointer.isNear(draft_.front()))))
        return finishShape();
    if (draft_.empty() || !pointer.isNear(draft_.back()))
        draft_.push_back(draft_.empty() ? pressed_ : endAt(pointer, draft_.back()));
    emit changed();
}

void RegionTool::finishShape() {
    const std::vector<Point> points =
        way_ == Way::Freehand && draft_.size() > 3 ? simplified(draft_, 0.4) : draft_;
    dropDraft();
    if (drawsLines() && points.size() > 1)
        context_.editor.addRegions(tr("Draw a line"), {{"", Roi::Shape::Polyline, points}});
    else if (points.size() > 2 && areaOf(points) >= 1)
        context_.editor.addRegions(
            tr("Draw a region"),
            {{"", way_ == Way::Polygon ? Roi::Shape::Polygon : Roi::Shape::Freehand, points}});
}

void RegionTool::useWand(Point pixel) {
    const Layer* layer = context_.renderer.activeLayer();
    if (!layer)
        return;
    context_.tasks.start({tr("Outlining"), tr("Could not outline an object there")},
                         [this, pixel, picture = layer->picture](const Progress&) {
                             return [this, region = wandRegion(*picture, pixel)] {
                                 context_.notices.clear("failure");
                                 context_.editor.addRegions(tr("Outline a region"), {region});
                             };
                         });
}

void RegionTool::drag(const Pointer& pointer) {
    hovered_ = pointer;
    hasMoved_ = hasMoved_ || !pointer.isNear(pressed_);
    if (hasMoved_ && hold_)
        dragHeld(pointer, *hold_);
    else if (way_ == Way::Freehand && isMidway())
        draft_.push_back(clampTo(context_.renderer.pictureRegion(), pointer.point()));
    else if (hasMoved_ && (way_ <= Way::Ellipse || way_ == Way::Line))
        stretchNew(pointer);
    emit changed();
}

void RegionTool::stretchNew(const Pointer& pointer) {
    const Point end = endAt(pointer, pressed_);
    if (end == pressed_)
        return;
    std::vector<Roi> regions = before_;
    regions.push_back(drawsLines()
                          ? Roi{"", Roi::Shape::Line, {pressed_, end}}
                          : Roi::around(regionBetween(pressed_, end),
                                        way_ == Way::Ellipse ? Roi::Shape::Ellipse : Roi::Shape::Rectangle));
    if (context_.editor.edit(
            drawsLines() ? tr("Draw a line") : tr("Draw a region"),
            [&](Recipe& recipe) { recipe.regions = regions; }, gesture_))
        context_.viewState.mark(&Marks::regions, {before_.size()});
}

void RegionTool::dragHeld(const Pointer& pointer, Hold hold) {
    std::vector<Roi> regions = before_;
    const Region picture = context_.renderer.pictureRegion();
    if (hold.handle) {
        Roi& region = regions[hold.region];
        const Point place = region.shape == Roi::Shape::Line && drawsLines()
                                ? endAt(pointer, region.points[1 - *hold.handle])
                                : pointer.point();
        // The edge of the picture lies half a pixel beyond its outermost pixels.
        const double reach = region.isLine() ? 0 : 0.49;
        region =
            withHandleAt(region, *hold.handle,
                         {std::clamp(place.x, picture.x - reach, picture.x + picture.width - 1 + reach),
                          std::clamp(place.y, picture.y - reach, picture.y + picture.height - 1 + reach)});
    } else {
        const Point to = clampTo(picture, pointer.snapped());
        for (const std::size_t index : context_.viewState.marks().regions)
            regions.at(index) = regions[index].movedBy({to.x - pressed_.x, to.y - pressed_.y});
    }
    context_.editor.edit(
        hold.handle ? tr("Reshape a region") : tr("Move a region"),
        [&](Recipe& recipe) { recipe.regions = regions; }, gesture_);
}

void RegionTool::release(const Pointer& /*pointer*/) {
    hold_.reset();
    if (way_ == Way::Freehand && isMidway())
        finishShape();
}

void RegionTool::hover(const std::optional<Pointer>& pointer) {
    hovered_ = pointer;
    if (isMidway())
        emit changed();
}

bool RegionTool::key(const QKeyEvent& event) {
    const int key = event.key(), stride = event.modifiers() & Qt::ShiftModifier ? 10 : 1;
    if (isMidway() && (key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter)) {
        key == Qt::Key_Escape ? dropDraft() : finishShape();
        return true;
    }
    const QPointF step = stride * QPoint((key == Qt::Key_Right) - (key == Qt::Key_Left),
                                         (key == Qt::Key_Down) - (key == Qt::Key_Up));
    const std::vector<std::size_t>& selected = context_.viewState.marks().regions;
    if (step.isNull() || selected.empty())
        return false;
    if (!event.isAutoRepeat())
        gesture_ = context_.document.beginGesture();
    return context_.editor.edit(
        tr("Move a region"),
        [&](Recipe& recipe) {
            for (const std::size_t index : selected)
                recipe.regions[index] = recipe.regions[index].movedBy({step.x(), step.y()});
        },
        gesture_);
}

QCursor RegionTool::cursor() const {
    const std::optional<Hold> hold = hold_ || !hovered_ ? hold_ : holdAt(*hovered_);
    return !hold ? Qt::CrossCursor : hold->handle ? Qt::PointingHandCursor : Qt::SizeAllCursor;
}

void RegionTool::paint(QPainter& painter, const Backdrop& backdrop) const {
    if (!isMidway())
        return;
    std::vector<Point> path = draft_;
    if (hovered_)
        path.push_back(endAt(*hovered_, draft_.back()));
    strokeOutlined(painter, openPathOf(path, backdrop.mapping), QPen(Qt::white, 1.2));
    if (way_ == Way::Freehand)
        return;
    for (const Point corner : draft_)
        drawHandle(painter, backdrop.mapping.toWidget(toQt(corner)));
    drawTag(painter, {backdrop.bounds.center().x(), 8}, Qt::AlignTop,
            tr("Click each corner. A double-click or Enter ends the shape, and Esc drops it."));
}

} // namespace hololoupe
