#include "tests/kernels/emulated_gpu.h"

#include "core/base/error.h"
#include "core/platform/waiting.h"

#include <thread>
#include <vector>

namespace hololoupe::test {
namespace {

/// MinGW's std::barrier sleeps with std::atomic::wait, and can hang.
class Barrier {
public:
    explicit Barrier(int members) : members_(members) {}

    void arriveAndWait() {
        const int round = round_;
        if (++arrived_ < members_)
            return sleepWhileEqual(round_, round);
        arrived_ = 0;
        ++round_;
        wakeSleepersOn(round_);
    }

private:
    int members_;
    std::atomic<int> arrived_ = 0, round_ = 0;
};

thread_local Barrier* ownGroup = nullptr;

template <class Args, class... Pointers>
void runGroups(void (*kernel)(math::Member, Args, float*, Pointers...), const GroupLaunch& launch) {
    std::vector<math::Complex> local(launch.size.localBytes / sizeof(math::Complex) + 1, {NAN, NAN});
    Barrier group(launch.size.threads);
    const auto addressOf = [&](std::size_t index) {
        return launch.buffers[index] ? const_cast<void*>(launch.buffers[index]->hostAddress()) : nullptr;
    };
    const auto runMember = [&]<std::size_t... index>(int thread, std::index_sequence<index...>) {
        ownGroup = &group;
        for (int number = 0; number < static_cast<int>(launch.groups.area()); ++number) {
            kernel({number % launch.groups.width, number / launch.groups.width, thread, launch.size.threads},
                   *static_cast<const Args*>(launch.args), &local.front().re,
                   static_cast<Pointers>(addressOf(index))...);
            group.arriveAndWait();
        }
    };
    std::vector<std::jthread> members(launch.size.threads);
    for (int thread = 0; thread < launch.size.threads; ++thread)
        members[thread] =
            std::jthread([&, thread] { runMember(thread, std::index_sequence_for<Pointers...>()); });
}

} // namespace

void EmulatedGpu::fft(const Memory& /*source*/, Memory& /*target*/, FftShape shape, Direction /*direction*/) {
    throw Error("the fused passes do not serve {} x {}", shape.size.width, shape.size.height);
}

void EmulatedGpu::launchGroups(const GroupLaunch& launch) {
    if (!runsGroups_)
        return;
    switch (launch.kernel) {
#define HOLOLOUPE_CASE(name, Args)                                                                           \
    case GroupKernelId::name:                                                                                \
        return runGroups(math::name, launch);
        HOLOLOUPE_GROUP_KERNELS(HOLOLOUPE_CASE)
#undef HOLOLOUPE_CASE
    }
}

} // namespace hololoupe::test

void hololoupe::math::waitForGroup() {
    test::ownGroup->arriveAndWait();
}
