#pragma once

#include "app/gui/canvas/canvas.h"
#include "app/gui/canvas/context.h"

namespace hololoupe {

/// What lies under the mouse.
struct Probe {
    QPoint pixel;
    View view;
    float value;
};

/// The middle of the window: one or two canvases with the renderer's pictures.
class Stage : public QWidget {
    Q_OBJECT

public:
    Stage(const CanvasContext& context, DisplayPath best, QWidget* parent);

    Viewport& viewport() { return context_.viewport; }
    Canvas& canvas(int pane = 0) const { return *canvases_.at(pane); }
    void setTool(Tool& tool);
    void addOverlay(Overlay* overlay);

    DisplayPath path() const { return canvas().path(); }
    std::optional<Pointer> pointer() const;
    std::optional<Probe> probe() const;

signals:
    void doubleClicked(Point pixel);
    void menuWanted(hololoupe::Pointer pointer, QPoint onScreen);
    void probeChanged();
    void pathChanged();
    void depthScrolled(double notches);

private:
    void connectCanvas(int pane);
    QString captionOf(const Layer& layer) const;
    void present();

    const CanvasContext& context_;

    std::array<Canvas*, 2> canvases_;
};

} // namespace hololoupe
