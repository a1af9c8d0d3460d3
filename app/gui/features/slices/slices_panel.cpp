#include "app/gui/features/slices/slices_panel.h"

#include "app/gui/state/qt_text.h"
#include "app/paint/drawing.h"
#include "core/export/paint_values.h"

#include "app/paint/qt_painter.h"
#include <QHBoxLayout>
#include <QMouseEvent>

namespace hololoupe {

class SlicesPanel::Slice final : public QWidget {
public:
    Slice(const SlicesContext& context, View view) : context_(context), view_(view) {
        setObjectName(QString::fromStdString(nameOf(view)));
        setMinimumSize(120, 70);
        setCursor(Qt::CrossCursor);
    }

    void present(const QImage& image, DepthRange range, Region region) {
        image_ = image;
        range_ = range;
        region_ = region;
        update();
    }

private:
    /// The depths are those of the rows' middles.
    double rowsPerRange() const { return image_.height() - 1; }

    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), palette().dark());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        if (image_.isNull())
            return painter.drawText(
                rect(), Qt::AlignCenter | Qt::TextWordWrap,
                SlicesPanel::tr("Press S and click on the picture to cut through the depth there."));
        painter.drawImage(rect(), image_.scaled(size() * devicePixelRatioF(), Qt::IgnoreAspectRatio,
                                                Qt::SmoothTransformation));
        const Recipe& recipe = context_.document.recipe();
        const double row = (recipe.z - range_.from) / (range_.to - range_.from) * rowsPerRange();
        const Point point = slicePointOf(recipe, context_.document.size());
        const double column = view_ == View::SliceXz ? point.x - region_.x : point.y - region_.y;
        const QPointF at((column + 0.5) / image_.width() * width(), (row + 0.5) / image_.height() * height());
        painter.setPen(QPen(markColour, 1));
        painter.drawLines(
            QList<QLineF>{{0, at.y(), at.x() - 10, at.y()}, {at.x() + 10, at.y(), 1.0 * width(), at.y()}});
        painter.setRenderHint(QPainter::Antialiasing);
        drawTag(painter, {4, 4}, Qt::AlignLeft | Qt::AlignTop,
                scaleFollowsDepth(recipe) || recipe.optics.pixel == 0
                    ? titleOf(view_)
                    : titleOf(view_) + ", " + lengthText(image_.width() * recipe.optics.pitch(), 3));
        drawTag(painter, {width() - 4.0, 4}, Qt::AlignRight | Qt::AlignTop,
                depthLabel(recipe.optics, range_.from));
        drawTag(painter, {width() - 4.0, height() - 4.0}, Qt::AlignRight | Qt::AlignBottom,
                depthLabel(recipe.optics, range_.to));
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (image_.isNull())
            return;
        const double share = (event->position().y() / height() * image_.height() - 0.5) / rowsPerRange();
        context_.editor.goToDepth(
            parseLength(formatLength(std::lerp(range_.from, range_.to, std::clamp(share, 0.0, 1.0)), 4)));
    }

    const SlicesContext& context_;
    View view_;
    QImage image_;
    DepthRange range_;
    Region region_;
};

SlicesPanel::SlicesPanel(const SlicesContext& context)
    : context_(context), slices_{new Slice(context, View::SliceXz), new Slice(context, View::SliceYz)} {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 0);
    for (Slice* slice : slices_)
        layout->addWidget(slice);
    connect(&context.document, &ObservedDocument::opened, this, [this] {
        for (Slice* slice : slices_)
            slice->present({}, {}, {});
    });
    connect(&context.document, &ObservedDocument::changed, this, &SlicesPanel::cut);
}

void SlicesPanel::cut() {
    update();
    Snapshot now = context_.document.snapshot();
    now.recipe = pictureOnly(now.recipe);
    now.recipe.z = 0;
    if (!isVisible() || !now.recipe.optics.canPropagate() ||
        now == (context_.tasks.isRunning("slices") ? asked_ : shown_))
        return;
    asked_ = now;
    const auto work = [this, now](Worker::Access& access, const Progress& progress) {
        Engine& engine = access.engine();
        const Recording recording = now.load(progress.silent());
        std::array<QImage, 2> images;
        for (int axis = 0; axis < 2; ++axis) {
            const View view = axis == 0 ? View::SliceXz : View::SliceYz;
            const auto picture = engine.render(recording, now.recipe, view, progress);
            images[axis] = toQImage(paintValues(picture->hostValues(), picture->size(),
                                                resolveLook({}, view, engine.sample(*picture))));
        }
        return [this, images, now, size = recording.frame->size()] {
            shown_ = now;
            for (int axis = 0; axis < 2; ++axis)
                slices_[axis]->present(images[axis], depthRangeOf(now.recipe, size),
                                       regionOf(now.recipe, size));
        };
    };
    context_.tasks.startOnEngine({tr("Slicing"), tr("Could not cut the slices"), "slices"}, Tasks::Lane::Side,
                                 work);
}

void SlicesPanel::showEvent(QShowEvent*) {
    cut();
}

} // namespace hololoupe
