#include "kernels/threads/thread_pool.h"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <system_error>

namespace hololoupe {
namespace {

/// Passes follow each other within microseconds, sooner than a sleeping thread wakes; so look again for a
/// moment before sleeping.
template <class T>
void waitWhileEqual(const std::atomic<T>& value, T old) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
    while (value.load() == old && std::chrono::steady_clock::now() < deadline)
        std::this_thread::yield();
    value.wait(old);
}

} // namespace

int ThreadPool::usableCores() {
    // A cluster job or `taskset` allows fewer cores than the machine has.
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

ThreadPool::ThreadPool() {
    try {
        for (int thread = 1; thread < usableCores(); ++thread)
            helpers_.emplace_back([this, thread] { help(thread); });
    } catch (const std::system_error&) {
        // The system allows no more threads; those that started will do.
    }
}

ThreadPool::~ThreadPool() {
    stopping_ = true;
    ++generation_;
    generation_.notify_all();
}

void ThreadPool::runTasks(int tasks, const void* body, Call call) {
    if (tasks == 1)
        return call(body, 0, 0);
    body_ = body;
    call_ = call;
    tasks_ = tasks;
    nextTask_ = 0;
    busyHelpers_ = static_cast<int>(helpers_.size());
    ++generation_;
    generation_.notify_all();
    takeTasks(0);
    while (const int busy = busyHelpers_.load())
        waitWhileEqual(busyHelpers_, busy);
}

void ThreadPool::takeTasks(int thread) {
    for (int task = nextTask_++; task < tasks_; task = nextTask_++)
        call_(body_, task, thread);
}

void ThreadPool::help(int thread) {
    for (unsigned seen = 0;; ++seen) {
        waitWhileEqual(generation_, seen);
        if (stopping_)
            return;
        takeTasks(thread);
        if (--busyHelpers_ == 0)
            busyHelpers_.notify_one();
    }
}

} // namespace hololoupe
