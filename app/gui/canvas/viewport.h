#pragma once

#include "kernels/api/geometry.h"

#include <QObject>
#include <QRectF>

namespace hololoupe {

/// Between a widget's coordinates and the image's, where (0, 0) is the centre of the top-left pixel.
struct Mapping {
    QPointF origin;   ///< The image's top-left corner, on a whole device pixel.
    double scale = 1; ///< Widget units for each image pixel.

    QPointF toWidget(QPointF pixel) const { return origin + (pixel + QPointF(0.5, 0.5)) * scale; }
    QPointF toImage(QPointF position) const { return (position - origin) / scale - QPointF(0.5, 0.5); }
    QRectF toWidget(Region region) const {
        return {origin + QPointF(region.x, region.y) * scale, QSizeF(region.width, region.height) * scale};
    }
};

/// The zoom and pan, which canvases side by side share.
class Viewport : public QObject {
    Q_OBJECT

public:
    /// The part of the image that there is to see. A new one is shown whole.
    void setImage(Region region);
    void setCanvas(QSizeF size, double pixelRatio);

    Mapping mapping() const;
    /// Device pixels for each image pixel.
    double zoom() const { return scale() * pixelRatio_; }

    bool isFitting() const { return !scale_; }
    /// The pixel in the middle of the canvas.
    QPointF middle() const { return middle_ - QPointF(0.5, 0.5); }
    Region regionInView() const;
    /// Shows the whole image, and goes on doing so as the canvas is resized.
    void fit();
    /// Keeps the point under `anchor` where it is.
    void setZoom(double zoom, QPointF anchor);
    void setZoom(double zoom);
    void panBy(QPointF distance);
    void centreOn(QPointF pixel);
    /// Centres on a region, unless all of it is in view.
    void reveal(Region region);

signals:
    void changed();

private:
    double scale() const;
    QPointF canvasMiddle() const { return {canvas_.width() / 2, canvas_.height() / 2}; }
    void place(double scale, QPointF middle);

    Region image_{0, 0, 1, 1};
    QSizeF canvas_{1, 1};
    double pixelRatio_ = 1;
    std::optional<double> scale_; ///< Empty while fitting.
    QPointF middle_;              ///< What lies at the canvas's middle, from the image's corner, in pixels.
};

} // namespace hololoupe
