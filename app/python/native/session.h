#pragma once

#include "app/python/native/interruptible.h"
#include "core/engine/backends.h"
#include "core/engine/engine.h"
#include "core/film/result_doubts.h"

#include <mutex>

namespace hololoupe::python {

/// An engine that any Python thread may use. All the sessions of a back end take turns on one device, which
/// keeps its plans and programs.
class Session {
public:
    /// Throws a RuntimeError if the back end is missing. The devices share the frames of a film.
    Session(Backend backend, std::vector<int> devices);

    const DeviceInfo& info() const { return info_; }

    /// Calls work(engine, progress) without the GIL. That is let go before the turn is waited for, since the
    /// thread whose turn it is may need it. A turn may be taken again inside one, as reading a frame on a GPU
    /// does.
    template <class Work>
    auto run(Work work) {
        return runInterruptibly([&](const Progress& progress) {
            const std::unique_lock turn = takeTurn();
            return work(*engine_, progress);
        });
    }

private:
    std::unique_lock<std::recursive_mutex> takeTurn();

    Backend backend_;
    std::vector<int> devices_;
    DeviceInfo info_;
    std::unique_ptr<Engine> engine_;
};

} // namespace hololoupe::python
