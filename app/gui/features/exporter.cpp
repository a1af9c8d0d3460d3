#include "app/gui/features/exporter.h"

#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/chart_dialog.h"
#include "app/gui/widgets/save_dialog.h"
#include "app/gui/widgets/value_edit.h"
#include "app/paint/chart_file.h"
#include "core/document/output_guard.h"

#include <QAction>

namespace hololoupe {

void Exporter::start(const std::filesystem::path& file, const Write& write) {
    tasks_.start({tr("Exporting %1").arg(toText(file.filename())), tr("Could not export"), {}, true},
                 [this, file, write, inputs = inputsOf(document_.recipe())](const Progress& progress) {
                     OutputGuard(inputs, Replacing::AnyFile).check(file);
                     write(file, progress);
                     return [this, file] { notices_.succeed(tr("Exported %1").arg(toText(file))); };
                 });
}

void Exporter::exportFile(QWidget* parent, const QString& subject, const QStringList& endings,
                          const Write& write) {
    const auto file =
        askWhereToExport(parent, tr("Export"), stemOf(document_.recipe().input) + "-" + subject, endings);
    if (!file.empty())
        start(file, write);
}

void Exporter::exportTable(QWidget* parent, const QString& subject, const Table& table,
                           const Origin& origin) {
    exportFile(parent, subject, {".csv"},
               [table, origin](const std::filesystem::path& file, const Progress&) {
                   hololoupe::exportTable(file, table, origin);
               });
}

Exporter::Write Exporter::writerOf(ResultTable which) const {
    return [which, results = document_.work().results,
            rate = document_.frameRate()](const std::filesystem::path& file, const Progress& progress) {
        hololoupe::exportTable(file, tableOf(*results, which, rate, progress),
                               originOf(*results, which, rate));
    };
}

void Exporter::exportResult(QWidget* parent, ResultTable which) {
    ValueEdit::finishTyping();
    if (hasTable(document_.results(), which))
        exportFile(parent, QString::fromStdString(nameOf(which)), {".csv"}, writerOf(which));
}

void Exporter::exportAllResults(QWidget* parent) {
    const auto named = askWhereToExport(parent, tr("Export all tables, whose names will start like this"),
                                        stemOf(document_.recipe().input), {".csv"});
    if (named.empty())
        return;
    using enum ResultTable;
    std::vector tables = {Particles, Tracks, Population, Objects, Regions};
    std::erase_if(tables, [this](ResultTable which) { return !hasTable(document_.results(), which); });
    std::vector<std::filesystem::path> files;
    files.reserve(tables.size());
    for (const ResultTable which : tables)
        files.push_back(named.parent_path() / fmt::format("{}-{}.csv", named.stem().string(), nameOf(which)));
    if (mayReplaceOthers(parent, files, {}))
        for (std::size_t index = 0; index < tables.size(); ++index)
            start(files[index], writerOf(tables[index]));
}

void Exporter::serve(Plot& plot, const QString& subject, std::function<Origin()> origin,
                     std::function<Chart()> printed) {
    connect(&plot.exportAction(), &QAction::triggered, &plot,
            [this, &plot, subject, origin = std::move(origin), printed = std::move(printed)] {
                const Chart chart = printed ? printed() : plot.chart();
                const Origin made = origin();
                ChartDialog dialog(chart, plot.window());
                if (dialog.exec() == QDialog::Accepted)
                    exportFile(plot.window(), subject, {dialog.ending()},
                               [chart, made, page = dialog.page()](const std::filesystem::path& file,
                                                                   const Progress&) {
                                   exportChart(file, chart, page, made);
                               });
            });
}

void Exporter::serve(Plot& plot, const QString& subject, ResultTable plotted) {
    serve(plot, subject,
          [this, plotted] { return originOf(*document_.work().results, plotted, document_.frameRate()); });
}

} // namespace hololoupe
