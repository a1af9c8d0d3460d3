#pragma once

#include "app/gui/state/notices.h"
#include "core/engine/worker.h"

#include <list>

namespace hololoupe {

/// Runs work off the GUI thread, with progress and cancel, and reports its failures.
class Tasks : public QObject {
    Q_OBJECT

public:
    /// What the work returns, to be run on the GUI thread unless it was cancelled. May be empty.
    using Finish = std::function<void()>;

    struct Label {
        QString doing;   ///< "Opening cell.tif"
        QString failure; ///< "Could not open the file"
        QString group;   ///< If set, a new task cancels the earlier ones of its group.
        bool outlivesDocument = false;
        bool isRoutine = false; ///< Nobody asked for it, so it is neither shown nor offered to cancel.
    };
    struct Status {
        QString doing;
        double fraction; ///< Negative until the work reports some.
    };

    enum class Lane {
        Live, ///< The engine that draws the picture, whose caches make it quick. The picture waits.
        Side, ///< An engine for work that takes longer.
    };

    Tasks(Worker& live, Worker& side, Notices& notices) : live_(live), side_(side), notices_(notices) {}
    ~Tasks() override;

    /// On a thread of its own, while the picture stays live.
    void start(const Label& label, std::function<Finish(const Progress&)> work);

    void startOnEngine(const Label& label, Lane lane,
                       std::function<Finish(Worker::Access&, const Progress&)> work);

    /// Of the last task that is not routine.
    std::optional<Status> status() const;
    void cancelLatest();
    void cancel(const QString& group);
    void cancelThoseOfDocument();
    bool isRunning(const QString& group) const;
    /// True while a search of whole frames has the side engine, which may be for minutes.
    bool isSearching() const { return isRunning("locate") || isRunning("objects") || isRunning("follow"); }
    bool isIdle() const { return running_.empty(); }

signals:
    void changed();

private:
    struct Control {
        Label label;
        std::stop_source stop;
        std::atomic<double> fraction = -1;
    };
    struct Running {
        std::shared_ptr<Control> control;
        std::jthread thread;
    };

    Running& add(const Label& label);
    Control* latest() const;
    /// Runs on the task's thread.
    void perform(const std::shared_ptr<Control>& control, const std::function<Finish(const Progress&)>& work);

    Worker &live_, &side_;
    Notices& notices_;
    std::list<Running> running_;
};

} // namespace hololoupe
