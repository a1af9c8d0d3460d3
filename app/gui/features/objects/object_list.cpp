#include "app/gui/features/objects/object_list.h"

#include "core/analysis/objects/measure_object.h"
#include "core/jobs/link.h"

#include <QMap>

#include <numeric>

namespace hololoupe {
namespace {

/// Gives the objects of a film the numbers of their tracks.
void addTracks(Objects& found, const Progress& progress) {
    std::vector<Detection> detections;
    for (const MeasuredObject& object : found.objects)
        detections.push_back({object.frame, object.x, object.y, object.z});
    const Linked linked = linkTable({std::move(detections)}, {}, ShortTracks::Keep, progress);
    found.table.add(columnOf(
        "track", "", linked.table.detections,
        [](const Detection& each) { return each.track ? 1.0 * *each.track : NAN; }, Column::Notation::Exact));
    addWarnings(found.warnings, linked.linking.warnings);
}

} // namespace

struct ObjectList::Inbox {
    std::mutex mutex;
    Objects found;
};

ObjectList::ObjectList(ObservedDocument& document, Notices& notices, Tasks& tasks)
    : document_(document), notices_(notices), tasks_(tasks) {
    collect_.setInterval(1000);
    connect(&collect_, &QTimer::timeout, this, &ObjectList::collect);
    connect(&tasks, &Tasks::changed, this, [this] {
        if (!tasks_.isRunning("objects") && collect_.isActive()) {
            collect_.stop();
            collect();
        }
    });
    connect(&document, &ObservedDocument::opened, this, [this] {
        inbox_.reset();
        filters_.clear();
        take({});
    });
    connect(&document, &ObservedDocument::changed, this, [this] {
        notices_.show({"objects-outdated", Notice::Kind::Warning,
                       frames().empty() || fitPicture() ? ""
                                                        : tr("The objects were found with other settings, so "
                                                             "they are not drawn. Find them again.")});
    });
}

bool ObjectList::fitPicture() const {
    const Recipe& now = document_.recipe();
    return beforeCleans(now) == beforeCleans(recipe_) && now.background == recipe_.background &&
           now.dark == recipe_.dark && now.material == recipe_.material &&
           now.flattening == recipe_.flattening;
}

void ObjectList::search(int firstFrame, int lastFrame, bool ofLayers) {
    recipe_ = document_.recipe();
    notices_.clear("objects-outdated");
    take({});
    inbox_ = std::make_shared<Inbox>();
    std::vector<int> frames(lastFrame - firstFrame + 1);
    std::iota(frames.begin(), frames.end(), firstFrame);
    const auto keep = [inbox = inbox_](int frame, const std::vector<MeasuredObject>& objects) {
        const std::scoped_lock lock(inbox->mutex);
        inbox->found.frames.push_back(frame);
        inbox->found.objects.insert(inbox->found.objects.end(), objects.begin(), objects.end());
    };
    const auto work = [this, frames = distinctFrames(recipe_, frames, document_.frameCount()),
                       now = document_.snapshot(),
                       request = ObjectsRequest{.ofLayers = ofLayers, .onFrame = keep}](
                          Worker::Access& access, const Progress& progress) -> Tasks::Finish {
        const auto found = std::make_shared<Objects>(
            findObjects(access.engine(), {*now.loader, now.recipe, frames}, request, progress));
        if (found->frames.size() > 1)
            addTracks(*found, progress.silent());
        return [this, found] {
            inbox_.reset();
            notices_.succeed(tr("Objects found: %L1").arg(found->objects.size()));
            notices_.showWarnings("objects", found->warnings);
            take(std::move(*found));
        };
    };
    tasks_.startOnEngine({tr("Finding the objects"), tr("Could not find the objects"), "objects"},
                         Tasks::Lane::Side, work);
    collect_.start();
}

void ObjectList::collect() {
    if (!inbox_)
        return;
    std::unique_lock lock(inbox_->mutex);
    if (inbox_->found.frames.size() == found_.frames.size())
        return;
    Objects found = inbox_->found;
    lock.unlock();
    found.table = tableOf(found.objects, recipe_);
    take(std::move(found));
}

void ObjectList::take(Objects found) {
    found_ = std::move(found);
    applyFilters();
}

void ObjectList::setFilter(const Filter& filter) {
    std::erase_if(filters_, [&](const Filter& other) { return other.column == filter.column; });
    if (filter.least || filter.most)
        filters_.push_back(filter);
    applyFilters();
}

void ObjectList::applyFilters() {
    std::vector<int> rows(found_.objects.size());
    std::iota(rows.begin(), rows.end(), 0);
    for (const Filter& filter : filters_)
        if (const Column* column = found_.table.find(filter.column))
            std::erase_if(rows, [&](int row) {
                return !(column->numbers()[row] >= filter.least.value_or(-HUGE_VAL) &&
                         column->numbers()[row] <= filter.most.value_or(HUGE_VAL));
            });
    shown_.clear();
    for (const int row : rows)
        shown_.push_back(found_.objects[row]);
    table_ = found_.table.rowsAt(rows);
    selected_.clear();
    emit changed();
    emit selectionChanged();
}

void ObjectList::select(std::vector<std::size_t> objects) {
    if (std::exchange(selected_, objects) != objects)
        emit selectionChanged();
}

QString ObjectList::summary() const {
    if (frames().empty())
        return {};
    const QString count = shown_.size() == foundCount()
                              ? (foundCount() == 1 ? tr("1 object") : tr("%L1 objects").arg(foundCount()))
                              : tr("%L1 of %L2 objects").arg(shown_.size()).arg(foundCount());
    const QString where = frames().size() > 1 ? tr(" in %L1 frames, each").arg(frames().size()) : "";
    const double perFrame = static_cast<double>(shown_.size()) / static_cast<double>(frames().size());
    return found_.area > 0
               ? count + where + ' ' +
                     QString::fromStdString(concentrationText(perFrame, found_.volume, found_.area))
               : count;
}

QString titleOf(const Column& column) {
    static const QMap<QString, QString> units = {{"um", "µm"}, {"um2", "µm²"}, {"um3", "µm³"}, {"deg", "°"}};
    QString name = QString::fromStdString(column.name).replace('_', ' ');
    if (name.size() > 1)
        name[0] = name[0].toUpper();
    const QString unit = QString::fromStdString(column.unit);
    return unit.isEmpty() ? name : QString("%1 (%2)").arg(name, units.value(unit, unit));
}

} // namespace hololoupe
