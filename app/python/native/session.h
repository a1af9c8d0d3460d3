#pragma once

#include "app/python/native/interruptible.h"
#include "core/analysis/result_doubts.h"
#include "core/engine/backends.h"
#include "core/engine/engine.h"

#include <mutex>

namespace hololoupe::python {

/// An engine that any Python thread may use. All the sessions of a back end take turns on one device, which
/// keeps its plans and programs.
class Session {
public:
    /// Throws a RuntimeError if the back end is missing.
    explicit Session(Backend backend);

    const DeviceInfo& info() const { return info_; }

    /// Calls work(engine, progress) without the GIL. That is let go before the turn is waited for, since the
    /// thread whose turn it is may need it.
    template <class Work>
    auto run(Work work) {
        return runInterruptibly([&](const Progress& progress) {
            const std::unique_lock turn = takeTurn();
            return work(*engine_, progress);
        });
    }

    /// The same for work on a recording, about which it adds to `warnings` the first time.
    template <class Work>
    auto runOn(const Recording& recording, Warnings& warnings, Work work) {
        return run([&](Engine& engine, const Progress& progress) {
            auto result = work(engine, progress);
            if (std::exchange(checked_, recording.frame).lock() != recording.frame) {
                ResultDoubts doubts;
                doubts.note(engine, recording);
                addWarnings(warnings, doubts.warnings());
            }
            addWarnings(warnings, engine.findings().warnings);
            return result;
        });
    }

private:
    std::unique_lock<std::mutex> takeTurn();

    Backend backend_;
    DeviceInfo info_;
    std::unique_ptr<Engine> engine_;
    std::weak_ptr<const Image> checked_;
};

} // namespace hololoupe::python
