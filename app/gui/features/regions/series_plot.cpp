#include "app/gui/features/regions/series_plot.h"

#include "app/gui/widgets/section.h"

#include <QToolButton>
#include <QVBoxLayout>

namespace hololoupe {

SeriesPlot::SeriesPlot(const RegionsContext& context, QAction* measureFilm)
    : context_(context), column_(new ColumnChoice("seriesColumn", {"dry_mass", "mean"})), plot_(new Plot),
      outdated_(faintLabel(tr("Outdated: the settings or the regions have changed since."))),
      export_(textButton("export_series", tr("Export CSV…"),
                         [this] { context_.exporter.exportResult(this, ResultTable::Regions); })) {
    plot_->setObjectName("seriesPlot");
    plot_->setPlaceholder(tr("Measure the film to follow each region over time."));
    outdated_->setObjectName("seriesOutdated");
    outdated_->setForegroundRole(QPalette::Link);
    context.exporter.serve(*plot_, "over-time", ResultTable::Regions);
    auto* start = new QToolButton;
    start->setDefaultAction(measureFilm);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 2, 0, 0);
    layout->setSpacing(2);
    layout->addWidget(inRow({column_, start, export_}));
    layout->addWidget(outdated_);
    layout->addWidget(plot_, 1);

    connect(column_, &QComboBox::currentIndexChanged, this, &SeriesPlot::redraw);
    connect(&context.document, &ObservedDocument::resultsChanged, this, &SeriesPlot::takeSeries);
    connect(&context.document, &ObservedDocument::changed, this, &SeriesPlot::showState);
    takeSeries();
}

void SeriesPlot::takeSeries() {
    column_->offer(context_.document.results().series.table, placeColumns);
    redraw();
    showState();
}

void SeriesPlot::redraw() {
    const RegionSeries& series = context_.document.results().series;
    const Column *up = column_->columnIn(series.table), *time = series.table.find("time");
    if (!up)
        return plot_->setChart({});
    Chart chart =
        chartOf(time ? *time : series.table["frame"], *up, Chart::Style::Line, series.table.find("region"));
    if (up->unit.empty()) // The statistics are in the view's own unit.
        chart.yTitle = up->name == "mean"
                           ? quantityTitleOf(series.view)
                           : tr("%1, %2").arg(quantityTitleOf(series.view), chart.yTitle.toLower());
    plot_->setChart(std::move(chart));
}

void SeriesPlot::showState() {
    const RegionSeries& series = context_.document.results().series;
    outdated_->setVisible(!series.table.isEmpty() && !isCurrent(series, context_.document.recipe()));
    for (QWidget* control : std::initializer_list<QWidget*>{column_, export_})
        control->setEnabled(!series.table.isEmpty());
}

} // namespace hololoupe
