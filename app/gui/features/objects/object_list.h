#pragma once

#include "app/gui/state/observed_document.h"
#include "app/gui/state/tasks.h"
#include "core/jobs/objects.h"

#include <QTimer>

namespace hololoupe {

/// Runs the search for objects, and holds its result with the filter and the selection that all views of it
/// share.
class ObjectList : public QObject {
    Q_OBJECT

public:
    /// Only rows whose value in this column lies between the two pass.
    struct Filter {
        std::string column;
        std::optional<double> least, most;
    };

    ObjectList(ObservedDocument& document, Notices& notices, Tasks& tasks);

    /// Replaces all that was found. A cancel keeps the frames that are done.
    void search(int firstFrame, int lastFrame, bool ofLayers = false);

    /// Those that pass the filter, in the order of their frames, with a row of the table for each.
    const std::vector<MeasuredObject>& shown() const { return shown_; }
    const Table& table() const { return table_; }
    std::size_t foundCount() const { return found_.objects.size(); }
    /// The numbers of the frames that were searched.
    const std::vector<int>& frames() const { return found_.frames; }
    /// The recipe that they were found with.
    const Recipe& recipe() const { return recipe_; }
    /// False once the hologram or its optics have changed, since the outlines no longer fit the picture.
    bool fitPicture() const;
    QString summary() const;

    /// Filters on different columns all apply. One without limits takes its column's away.
    void setFilter(const Filter& filter);
    const std::vector<Filter>& filters() const { return filters_; }

    /// Indices into shown().
    const std::vector<std::size_t>& selected() const { return selected_; }
    void select(std::vector<std::size_t> objects);

signals:
    void changed();
    void selectionChanged();

private:
    struct Inbox;

    void collect();
    void take(Objects found);
    void applyFilters();

    ObservedDocument& document_;
    Notices& notices_;
    Tasks& tasks_;
    Objects found_;
    Recipe recipe_;
    std::vector<Filter> filters_;
    std::vector<MeasuredObject> shown_;
    Table table_;
    std::vector<std::size_t> selected_;
    std::shared_ptr<Inbox> inbox_; ///< Of the search under way.
    QTimer collect_;
};

/// "Area (µm²)" for the column area_um2.
QString titleOf(const Column& column);

} // namespace hololoupe
