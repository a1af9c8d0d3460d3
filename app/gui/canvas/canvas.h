#pragma once

#include "app/gui/canvas/surface.h"
#include "app/gui/canvas/tool.h"
#include "app/gui/state/renderer.h"

namespace hololoupe {

/// One picture with its overlays. It zooms and pans, and hands the rest of the mouse to the current tool.
class Canvas : public QWidget {
    Q_OBJECT

public:
    /// `best` is the first display path to try.
    Canvas(Viewport& viewport, DisplayPath best, QWidget* parent);

    /// A preview's picture is drawn in place of the exact one.
    void present(const std::shared_ptr<const Picture>& picture, View view, const Look& look,
                 const QString& caption, const Preview& preview = {});
    void addOverlay(Overlay& overlay);
    void setTool(Tool& tool);

    DisplayPath path() const { return surface_->path(); }
    Surface& surface() const { return *surface_; }
    const std::optional<Pointer>& pointer() const { return pointer_; }

signals:
    void pointerChanged();
    void pressed();
    void menuWanted(hololoupe::Pointer pointer, QPoint onScreen);
    void doubleClicked(Point pixel);
    void pathChanged();
    void drawn();
    void displayFailed(const QString& cause);
    void depthScrolled(double notches);

private:
    enum class Drag { None, Pan, Tool };

    void useSurface(Surface* surface);
    void refresh();
    void repaintSurface() { surface_->widget().update(); }
    void paintOverlays(QPainter& painter) const;
    Pointer track(QPointF position, Qt::KeyboardModifiers modifiers);
    void updateCursor();

    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

    Viewport& viewport_;
    Surface* surface_ = nullptr;

    std::vector<Overlay*> overlays_;
    Tool* tool_ = nullptr;

    Exhibit exhibit_;
    Region region_; ///< Of the exact picture.
    int step_ = 1;  ///< Of a preview.
    View view_ = View::Hologram;
    QString caption_;
    std::optional<Pointer> pointer_;
    Drag drag_ = Drag::None;
    QPointF pressedAt_, lastPosition_;
};

} // namespace hololoupe
