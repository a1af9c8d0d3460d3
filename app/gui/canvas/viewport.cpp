#include "app/gui/canvas/viewport.h"

#include <cmath>

namespace hololoupe {

void Viewport::setImage(Region region) {
    if (std::exchange(image_, region) != region)
        fit();
}

void Viewport::setCanvas(QSizeF size, double pixelRatio) {
    if (size == canvas_ && pixelRatio == pixelRatio_)
        return;
    canvas_ = size;
    pixelRatio_ = pixelRatio;
    emit changed();
}

double Viewport::scale() const {
    constexpr double border = 16;
    const double whole =
        std::min((canvas_.width() - border) / image_.width, (canvas_.height() - border) / image_.height);
    return scale_.value_or(std::max(whole, 1e-3));
}

Mapping Viewport::mapping() const {
    const QPointF origin = (canvasMiddle() - middle_ * scale()) * pixelRatio_;
    return {QPointF(std::round(origin.x()), std::round(origin.y())) / pixelRatio_, scale()};
}

Region Viewport::regionInView() const {
    const QRect pixels = QRectF(-mapping().origin / scale(), canvas_ / scale()).toAlignedRect();
    return image_.intersected({pixels.x(), pixels.y(), pixels.width(), pixels.height()});
}

void Viewport::fit() {
    scale_.reset();
    middle_ = QRectF(image_.x, image_.y, image_.width, image_.height).center();
    emit changed();
}

void Viewport::setZoom(double zoom, QPointF anchor) {
    const double smallest = std::min(1.0, 128.0 / std::max(image_.width, image_.height));
    const double newScale = std::clamp(zoom, smallest, 256.0) / pixelRatio_;
    const QPointF offset = anchor - canvasMiddle();
    place(newScale, middle_ + offset / scale() - offset / newScale);
}

void Viewport::setZoom(double zoom) {
    setZoom(zoom, canvasMiddle());
}

void Viewport::panBy(QPointF distance) {
    place(scale(), middle_ - distance / scale());
}

void Viewport::centreOn(QPointF pixel) {
    place(scale(), pixel + QPointF(0.5, 0.5));
}

void Viewport::place(double scale, QPointF middle) {
    scale_ = scale;
    // The image cannot be pushed out of sight.
    const double slackX = 0.4 * canvas_.width() / scale, slackY = 0.4 * canvas_.height() / scale;
    middle_ = {std::clamp(middle.x(), image_.x - slackX, image_.x + image_.width + slackX),
               std::clamp(middle.y(), image_.y - slackY, image_.y + image_.height + slackY)};
    emit changed();
}

void Viewport::reveal(Region region) {
    if (!QRectF({}, canvas_).contains(mapping().toWidget(region.intersected(image_))))
        centreOn({region.x + region.width / 2.0, region.y + region.height / 2.0});
}

} // namespace hololoupe
