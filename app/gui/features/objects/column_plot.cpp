#include "app/gui/features/objects/column_plot.h"

#include "app/gui/widgets/section.h"

#include <QLabel>
#include <QVBoxLayout>

namespace hololoupe {
namespace {

/// The bar that a value falls into.
qsizetype barOf(double value, const Plot::Curve& bars) {
    const double share = (value - bars.range.left()) / bars.range.width();
    return std::clamp<qsizetype>(static_cast<qsizetype>(share * static_cast<double>(bars.points.size())), 0,
                                 bars.points.size() - 1);
}

} // namespace

ColumnChoice::ColumnChoice(const ObjectList& objects, const QString& name, const QString& usualColumn)
    : objects_(objects), wanted_(usualColumn) {
    setObjectName(name);
    setAccessibleName(tr("Column"));
    setMaxVisibleItems(24);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(9);
    connect(this, &QComboBox::activated, this, [this] { wanted_ = currentData().toString(); });
    connect(&objects, &ObjectList::changed, this, [this] {
        const QSignalBlocker quiet(this);
        clear();
        for (const Column& each : objects_.table().columns())
            addItem(titleOf(each), QString::fromStdString(each.name));
        setCurrentIndex(std::max(findData(wanted_), 0));
    });
}

ColumnPlot::ColumnPlot(ObjectList& objects, Plot::Style style) : objects_(objects), plot_(new Plot) {
    const bool isScatter = style == Plot::Style::Dots;
    across_ = new ColumnChoice(objects, isScatter ? "scatterAcross" : "histogramColumn",
                               isScatter ? "length" : "diameter");
    up_ = isScatter ? new ColumnChoice(objects, "scatterUp", "width") : nullptr;
    plot_->setObjectName(isScatter ? "objectScatter" : "objectHistogram");
    plot_->setMinimumSize(170, 60);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(isScatter ? inRow({up_, new QLabel(tr("over")), across_}) : across_);
    layout->addWidget(plot_, 1);
    for (const ColumnChoice* choice : {across_, up_})
        if (choice)
            connect(choice, &QComboBox::currentIndexChanged, this, &ColumnPlot::redraw);
    connect(&objects, &ObjectList::selectionChanged, this, &ColumnPlot::redraw);
    connect(plot_, &Plot::boxed, this, &ColumnPlot::selectIn);
}

Plot::Curve ColumnPlot::histogram(const Column& values) const {
    QPolygonF all;
    for (const double value : values.numbers())
        if (std::isfinite(value))
            all << QPointF(value, 0);
    Plot::Curve bars{.range = rangeAround(all),
                     .xTitle = titleOf(values),
                     .yTitle = tr("Objects"),
                     .style = Plot::Style::Bars};
    const int count = all.isEmpty() ? 0 : std::clamp(static_cast<int>(2 * std::sqrt(all.size())), 5, 60);
    for (int bar = 0; bar < count; ++bar)
        bars.points << QPointF(bars.range.left() + (bar + 0.5) * bars.range.width() / count, 0);
    bars.selected = bars.points;
    for (const QPointF value : all)
        ++bars.points[barOf(value.x(), bars)].ry();
    for (const std::size_t object : objects_.selected())
        if (std::isfinite(values.numbers()[object]))
            ++bars.selected[barOf(values.numbers()[object], bars)].ry();
    bars.range.setTop(0);
    bars.range.setBottom(1.45 * bars.points.boundingRect().bottom());
    return bars;
}

Plot::Curve ColumnPlot::scatter(const Column& across, const Column& up) const {
    Plot::Curve dots{.xTitle = titleOf(across), .yTitle = titleOf(up), .style = Plot::Style::Dots};
    const auto add = [&](QPolygonF& points, std::size_t object) {
        if (const QPointF point(across.numbers()[object], up.numbers()[object]);
            std::isfinite(point.x() + point.y()))
            points << point;
    };
    for (std::size_t object = 0; object < across.size(); ++object)
        add(dots.points, object);
    for (const std::size_t object : objects_.selected())
        add(dots.selected, object);
    dots.range = rangeAround(dots.points);
    dots.range.adjust(-0.05 * dots.range.width(), 0, 0.05 * dots.range.width(), 0.35 * dots.range.height());
    return dots;
}

void ColumnPlot::redraw() {
    const Column *across = across_->column(), *up = up_ ? up_->column() : nullptr;
    plot_->setCurve(!across ? Plot::Curve() : up ? scatter(*across, *up) : histogram(*across));
}

void ColumnPlot::selectIn(QRectF box) {
    const Column *across = across_->column(), *up = up_ ? up_->column() : nullptr;
    const Plot::Curve& shown = plot_->curve();
    std::vector<std::size_t> inside;
    for (std::size_t object = 0; across && object < across->size(); ++object) {
        const double x = across->numbers()[object];
        if (up ? box.contains(x, up->numbers()[object])
               : std::isfinite(x) && barOf(x, shown) >= barOf(box.left(), shown) &&
                     barOf(x, shown) <= barOf(box.right(), shown))
            inside.push_back(object);
    }
    objects_.select(inside);
    if (inside.size() == 1)
        emit chosen(inside.front());
}

} // namespace hololoupe
