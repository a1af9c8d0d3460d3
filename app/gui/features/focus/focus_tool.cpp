#include "app/gui/features/focus/focus_tool.h"

#include "app/paint/drawing.h"

#include <QComboBox>
#include <QLabel>
#include <QPainterPath>
#include <QToolBar>

namespace hololoupe {

Tool::Description FocusTool::describe() const {
    return {"focus", tr("Focus"), "F", tr("Click an object's rings, or drag a region, to go to its depth.")};
}

void FocusTool::addOptions(QToolBar& bar) {
    auto* metric = new QComboBox;
    metric->setObjectName("focusMetric");
    metric->setAccessibleName(tr("Focus metric"));
    metric->addItems({tr("Automatic"), tr("Tenengrad"), tr("Tamura of the gradient"), tr("Variance"),
                      tr("Peak scattered amplitude")});
    metric->setToolTip(
        tr("<qt>How sharpness is scored. Automatic suits absorbing and transparent objects alike.</qt>"));
    bar.addWidget(new QLabel(tr("Metric")));
    bar.addWidget(metric);
    connect(metric, &QComboBox::currentIndexChanged, this, [this](int index) {
        context_.autofocus.setMetric(static_cast<FocusMetric>(index));
        searchAgain();
    });
    connect(&context_.document, &ObservedDocument::opened, this, [this] {
        point_.reset();
        region_.reset();
    });
}

bool FocusTool::press(const Pointer& pointer) {
    point_ = pointer.snapped();
    region_.reset();
    emit changed();
    return true;
}

void FocusTool::drag(const Pointer& pointer) {
    if (point_ && (region_ || !pointer.isNear(*point_)))
        region_ = regionBetween(*point_, pointer.snapped());
    emit changed();
}

void FocusTool::release(const Pointer&) {
    searchAgain();
}

void FocusTool::searchAgain() {
    if (region_)
        context_.autofocus.focusOn(*region_);
    else if (point_ && Region::whole(context_.document.size()).contains(qRound(point_->x), qRound(point_->y)))
        context_.autofocus.focusOn(*point_);
}

void FocusTool::paint(QPainter& painter, const Backdrop& backdrop) const {
    QPainterPath path;
    if (region_)
        path.addRect(backdrop.mapping.toWidget(*region_));
    strokeOutlined(painter, path, QPen(Qt::white, 1.2, Qt::DashLine));
}

} // namespace hololoupe
