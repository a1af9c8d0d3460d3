#pragma once

#include "core/engine/backends.h"
#include "core/engine/engine.h"

#include <condition_variable>
#include <deque>
#include <functional>
#include <thread>

namespace hololoupe {

/// The thread that owns an engine. Tasks run on it one at a time, and must not throw.
class Worker {
public:
    /// How back ends are opened, and who hears, on the worker's thread, that one was given up for another.
    struct Supply {
        std::function<std::shared_ptr<Device>(Backend, const std::function<void(std::string_view)>&)> open =
            openDevice;
        std::function<void(std::string_view cause, Backend next)> onFallBack = [](std::string_view, Backend) {
        };
    };

    class Access {
    public:
        /// Opened on the first call, on the first back end from the chosen one on that works.
        Engine& engine();
        /// Another on the same device, so that two recipes can be shown without spoiling each other's caches.
        Engine& spareEngine();
        /// Keeps the engine in use if the new one cannot be opened.
        void switchTo(Backend backend);
        /// Lets go of the engine, and opens the new one when it is next needed.
        void switchLater(Backend backend);
        /// Lets go of the engines with all their memory. The same back end is opened when it is next needed.
        void release();
        /// After a device has failed: the next engine() is on the next back end. False if there is none.
        bool fallBack(std::string_view cause);

    private:
        friend class Worker;
        Supply supply_;
        Backend backend_ = Backend::Auto;
        std::unique_ptr<Engine> engine_, spare_;
    };
    /// The token tells a task that the worker is closing.
    using Task = std::function<void(Access&, const std::stop_token&)>;

    explicit Worker(Backend backend) : Worker(backend, Supply()) {}
    Worker(Backend backend, Supply supply);

    /// Runs after the tasks posted before it, and ahead of a waiting `postNewest` task.
    void post(Task task);

    /// Replaces the last such task if that has not begun. The one under way is finished, so that a drag
    /// always shows something.
    void postNewest(Task task);

private:
    void work(const std::stop_token& closing, Backend backend, Supply supply);

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<Task> queue_;
    Task newest_;
    std::jthread thread_;
};

} // namespace hololoupe
