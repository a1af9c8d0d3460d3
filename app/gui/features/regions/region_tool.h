#pragma once

#include "app/gui/canvas/tool.h"
#include "app/gui/features/regions/feature.h"

namespace hololoupe {

/// Draws areas or lines, and moves and reshapes those that are there.
class RegionTool final : public Tool {
    Q_OBJECT
public:
    enum class Way { Rectangle, Ellipse, Polygon, Freehand, Wand, Line, Polyline };

    RegionTool(const RegionsContext& context, bool drawsLines, QObject* parent);

    bool drawsLines() const { return way_ >= Way::Line; }
    void setWay(Way way);
    /// These appear among its options.
    void setButtons(QList<QAction*> buttons) { buttons_ = std::move(buttons); }

    Description describe() const override;
    void addOptions(QToolBar& bar) override;
    void activate(const std::optional<Pointer>& pointer) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool letsDoubleClickFocus() const override { return way_ != Way::Wand; }
    bool isMidway() const override { return !draft_.empty(); }
    void finishShape() override;
    void hover(const std::optional<Pointer>& pointer) override;
    bool key(const QKeyEvent& event) override;
    QCursor cursor() const override;
    void paint(QPainter& painter, const Backdrop& backdrop) const override;

signals:
    void shapeChosen();

private:
    struct Hold {
        std::size_t region;
        std::optional<std::size_t> handle;
    };

    /// With Ctrl held there is none, so that a region can be drawn inside another.
    std::optional<Hold> holdAt(const Pointer& pointer) const;
    /// It lies in the picture. Shift keeps a line from this point level or upright, and a box square.
    Point endAt(const Pointer& pointer, Point start) const;
    void select(std::optional<Hold> hold, Qt::KeyboardModifiers modifiers);
    void addCorner(const Pointer& pointer);
    void stretchNew(const Pointer& pointer);
    void dragHeld(const Pointer& pointer, Hold hold);
    void useWand(Point pixel);
    void dropDraft();

    const RegionsContext& context_;
    Way way_;
    QList<QAction*> buttons_;
    std::optional<Pointer> hovered_;
    std::optional<Hold> hold_;
    std::vector<Roi> before_;  ///< The regions when the button went down.
    std::vector<Point> draft_; ///< Of a shape that is not yet a region.
    Point pressed_;
    bool hasMoved_ = false;
    Gesture gesture_ = Gesture::None;
};

} // namespace hololoupe
