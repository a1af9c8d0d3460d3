#pragma once

#include "app/gui/state/notices.h"
#include "app/gui/state/observed_document.h"
#include "app/gui/state/tasks.h"
#include "app/gui/widgets/plot.h"
#include "core/jobs/result_tables.h"

namespace hololoupe {

/// Asks where a table or a plot should go, and writes it with its record in the background.
class Exporter : public QObject {
    Q_OBJECT
public:
    using Write = std::function<void(const std::filesystem::path&, const Progress&)>;

    Exporter(ObservedDocument& document, Notices& notices, Tasks& tasks)
        : document_(document), notices_(notices), tasks_(tasks) {}

    /// `subject` follows the recording's name in the name that is suggested, here and below.
    void exportFile(QWidget* parent, const QString& subject, const QStringList& endings, const Write& write);
    void exportTable(QWidget* parent, const QString& subject, const Table& table, const Origin& origin);
    void exportResult(QWidget* parent, ResultTable which);
    /// Writes each result that there is into a file of its own.
    void exportAllResults(QWidget* parent);

    /// Makes the plot's export work. `printed` gives another chart for paper than the one on the screen.
    void serve(Plot& plot, const QString& subject, std::function<Origin()> origin,
               std::function<Chart()> printed = {});
    /// The same for a plot of one of the document's results.
    void serve(Plot& plot, const QString& subject, ResultTable plotted);

private:
    void start(const std::filesystem::path& file, const Write& write);
    Write writerOf(ResultTable which) const;

    ObservedDocument& document_;
    Notices& notices_;
    Tasks& tasks_;
};

} // namespace hololoupe
