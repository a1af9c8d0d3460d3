#pragma once

#include "app/gui/canvas/overlay.h"

#include <QCursor>

class QKeyEvent;
class QToolBar;

namespace hololoupe {

/// The mouse, as a tool sees it.
struct Pointer {
    QPointF pixel; ///< In the image; may lie outside it.
    double scale;  ///< Widget units for each image pixel.

    Qt::KeyboardModifiers modifiers;

    Point point() const { return {pixel.x(), pixel.y()}; }
    /// The centre of the pixel under the mouse.
    Point snapped() const { return {std::round(pixel.x()) + 0.0, std::round(pixel.y()) + 0.0}; }
    /// Within an easy reach of the mouse.
    bool isNear(double pixels) const { return std::abs(pixels) * scale < 6; }
    bool isNear(Point other) const { return isNear(std::hypot(pixel.x() - other.x, pixel.y() - other.y)); }
};

/// The pixels from one to the other, both included.
inline Region regionBetween(Point a, Point b) {
    return {qRound(std::min(a.x, b.x)), qRound(std::min(a.y, b.y)), qRound(std::abs(a.x - b.x)) + 1,
            qRound(std::abs(a.y - b.y)) + 1};
}

inline Point clampTo(Region region, Point point) {
    return {std::clamp<double>(point.x, region.x, region.x + region.width - 1),
            std::clamp<double>(point.y, region.y, region.y + region.height - 1)};
}

/// What the left button does on the canvas. It is drawn while it is the current tool.
class Tool : public Overlay {
    Q_OBJECT

public:
    struct Description {
        QString name; ///< Of its icon and its action.
        QString title;
        QString shortcut;
        QString hint;
    };

    using Overlay::Overlay;

    virtual Description describe() const = 0;
    virtual void addOptions(QToolBar& /*bar*/) {}
    /// The user has just picked this tool, with the mouse here.
    virtual void activate(const std::optional<Pointer>& /*pointer*/) {}

    /// True to take the drag; otherwise it pans the picture.
    virtual bool press(const Pointer& /*pointer*/) { return false; }
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void release(const Pointer& /*pointer*/) {}
    /// False where a click does so much that a double-click should not also focus.
    virtual bool letsDoubleClickFocus() const { return true; }
    /// True between the clicks of a shape that takes several. Esc then goes to key().
    virtual bool isMidway() const { return false; }
    /// A double-click has ended such a shape.
    virtual void finishShape() {}
    /// The last click was the first half of a double-click, which focuses and does nothing else.
    virtual void takeBackClick() {}
    /// Called with nothing when the mouse leaves.
    virtual void hover(const std::optional<Pointer>& /*pointer*/) {}
    /// True when used, as for the next.
    virtual bool wheel(double /*notches*/, Qt::KeyboardModifiers /*modifiers*/) { return false; }
    virtual bool key(const QKeyEvent& /*event*/) { return false; }

    virtual QCursor cursor() const { return Qt::CrossCursor; }
    void paint(QPainter& /*painter*/, const Backdrop& /*backdrop*/) const override {}
};

} // namespace hololoupe
