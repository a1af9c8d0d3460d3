#include "app/gui/features/measure/measure_panel.h"

#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/save_dialog.h"
#include "app/gui/widgets/section.h"
#include "core/analysis/measurements.h"
#include "core/document/output_guard.h"
#include "core/document/recipe_file.h"

#include "core/formats/tables/csv_writer.h"
#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QToolButton>

namespace hololoupe {
namespace {

QString quantityTitle(View view) {
    const QString unit = unitOf(view);
    return unit.isEmpty() ? titleOf(view) : titleOf(view) + " (" + unit + ")";
}

} // namespace

MeasurePanel::MeasurePanel(const MeasureContext& context)
    : context_(context), profileTitle_(new QLabel), statisticsTitle_(new QLabel), numbers_(new QLabel),
      hint_(faintLabel(tr("Drag a line (L) for its profile, or a region (R) for its statistics."))),
      plot_(new Plot), profileBox_(withButtons("profile", profileTitle_, plot_, profile_)),
      statisticsBox_(withButtons("statistics", statisticsTitle_, numbers_, statistics_)) {
    plot_->setObjectName("profilePlot");
    plot_->setMinimumSize(200, 70);
    numbers_->setObjectName("statistics");
    numbers_->setAlignment(Qt::AlignTop);
    numbers_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    hint_->setAlignment(Qt::AlignCenter);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 0, 8, 0);
    layout->setSpacing(16);
    layout->addWidget(hint_, 1);
    layout->addWidget(profileBox_, 1);
    layout->addWidget(statisticsBox_, 0, Qt::AlignLeft);
    connect(&context.renderer, &Renderer::rendered, this, &MeasurePanel::measure);
    connect(&context.viewState, &ViewState::marksChanged, this, &MeasurePanel::measure);
    connect(&context.viewState, &ViewState::lookChanged, this, &MeasurePanel::measure);
    connect(&context.tasks, &Tasks::changed, this, [this] {
        if (isStale_)
            measure();
    });
}

QWidget* MeasurePanel::withButtons(const QString& name, QLabel* title, QWidget* content, const Table& table) {
    const auto button = [&](const QString& role, const QString& text, auto clicked) {
        auto* made = new QToolButton;
        made->setObjectName(role + name);
        made->setText(text);
        made->setAutoRaise(true);
        connect(made, &QToolButton::clicked, this, clicked);
        return made;
    };
    QToolButton* copy = button("copy_", tr("Copy"), [this, &table] {
        QApplication::clipboard()->setText(QString::fromStdString(formatTable(table, '\t')));
        context_.notices.succeed(tr("Copied the table"));
    });
    QToolButton* save =
        button("export_", tr("Export CSV…"), [this, name, &table] { exportTable(name, Table(table)); });
    auto* box = new QWidget;
    auto* column = new QVBoxLayout(box);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(inRow({title, copy, save}));
    column->addWidget(content, 1);
    box->hide();
    return box;
}

void MeasurePanel::exportTable(const QString& name, const Table& table) {
    const Recipe& recipe = context_.document.recipe();
    const auto file =
        askWhereToSave(this, tr("Export the table"), stemOf(recipe.input) + "-" + name, {".csv"});
    if (file.empty())
        return;
    try {
        OutputGuard(inputsOf(recipe), Replacing::AnyFile).check(file);
        writeTable(file, table);
        context_.notices.succeed(tr("Exported %1").arg(toText(file)));
    } catch (const Error& error) {
        context_.notices.fail(tr("Could not export: %1").arg(explain(error)));
    }
}

/// Off the GUI thread, since a large region takes a while; one at a time, so that a drag keeps showing
/// numbers.
void MeasurePanel::measure() {
    isStale_ = isVisible() && context_.tasks.isRunning("measure");
    const Layer* active = context_.renderer.activeLayer();
    if (isStale_ || !isVisible() || !active)
        return;
    const auto work = [this, layer = *active, marks = context_.viewState.marks(),
                       recipe = context_.renderer.rendering().recipe,
                       size = context_.renderer.rendering().frame->size()](const Progress&) {
        const bool hasPlaces = showsPlaces(layer.view);
        const Measured measured{*layer.picture, layer.view, recipe, size};
        return
            [this, view = layer.view,
             profile = marks.line && hasPlaces ? measurePicture(measured, {.lines = {*marks.line}}) : Table(),
             statistics = marks.region && hasPlaces ? measurePicture(measured, {.regions = {*marks.region}})
                                                    : Table()] {
                profile_ = profile;
                statistics_ = statistics;
                showProfile(view);
                showStatistics(view);
                hint_->setVisible(profile_.isEmpty() && statistics_.isEmpty());
            };
    };
    context_.tasks.start({.failure = tr("Could not measure"), .group = "measure", .isRoutine = true}, work);
}

void MeasurePanel::showProfile(View view) {
    profileBox_->setVisible(!profile_.isEmpty());
    if (profile_.isEmpty())
        return;
    QPolygonF points;
    const Column &distances = profile_["distance"], &values = profile_.columns().back();
    for (std::size_t row = 0; row < profile_.rowCount(); ++row)
        if (std::isfinite(values.numbers()[row]))
            points << QPointF(distances.numbers()[row], values.numbers()[row]);
    const bool isPhysical = distances.unit == "um";
    const double length = distances.numbers().back();
    profileTitle_->setText(
        tr("Profile over %1")
            .arg(isPhysical ? lengthText(length * 1e-6) : tr("%1 px").arg(length, 0, 'g', 4)));
    plot_->setCurve({points, rangeAround(points), isPhysical ? tr("µm") : tr("px"), quantityTitle(view)});
}

void MeasurePanel::showStatistics(View view) {
    statisticsBox_->setVisible(!statistics_.isEmpty());
    if (statistics_.isEmpty())
        return;
    const auto number = [this](std::string_view column) {
        return QString::number(statistics_[column].numbers().front(), 'g', 6);
    };
    const auto row = [&](const QString& title, const QString& value) {
        return "<tr><td width=90>" + title + "</td><td>" + value + "</td></tr>";
    };
    const QString areaUnit = statistics_["area"].unit == "um2" ? tr(" µm²") : tr(" px²");
    const QString mass =
        statistics_.find("dry_mass") ? row(tr("Dry mass"), number("dry_mass") + tr(" pg")) : "";
    statisticsTitle_->setText(quantityTitle(view) + "   ");
    numbers_->setText("<table>" + row(tr("Area"), number("area") + areaUnit) +
                      row(tr("Mean"), number("mean")) + row(tr("Deviation"), number("deviation")) +
                      row(tr("Minimum"), number("minimum")) + row(tr("Median"), number("median")) +
                      row(tr("Maximum"), number("maximum")) + mass + "</table>");
}

void MeasurePanel::showEvent(QShowEvent*) {
    measure();
}

} // namespace hololoupe
