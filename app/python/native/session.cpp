#include "app/python/native/session.h"

#include <unistd.h>

#include <map>

namespace hololoupe::python {
namespace {

struct SharedDevice {
    std::recursive_mutex turn;
    std::shared_ptr<Device> device;
};

/// A forked process has none of its parent's threads, so it opens devices of its own. None is ever closed: at
/// exit, a driver may be gone first.
SharedDevice& sharedDeviceOf(Backend backend, const std::vector<int>& numbers) {
    static std::mutex mutex;
    static auto* const devices = new std::map<std::tuple<pid_t, Backend, std::vector<int>>, SharedDevice>;
    const std::scoped_lock lock(mutex);
    return (*devices)[{getpid(), backend, numbers}];
}

} // namespace

Session::Session(Backend backend, std::vector<int> devices)
    : backend_(backend), devices_(std::move(devices)) {
    info_ = run([](Engine& engine, const Progress&) { return engine.device().info(); });
}

std::unique_lock<std::recursive_mutex> Session::takeTurn() {
    SharedDevice& shared = sharedDeviceOf(backend_, devices_);
    std::unique_lock turn(shared.turn);
    try {
        if (!shared.device)
            shared.device = openFirstOf(backend_, devices_);
    } catch (const Error& missing) {
        throw std::runtime_error(missing.what());
    }
    if (!engine_ || engine_->sharedDevice() != shared.device)
        engine_ = std::make_unique<Engine>(shared.device, devices_);
    return turn;
}

} // namespace hololoupe::python
