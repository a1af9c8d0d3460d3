#include "core/engine/lanes.h"

#include "core/base/parallel.h"
#include "core/engine/backends.h"

namespace hololoupe {

namespace {

/// One engine keeps all the cores of a processor busy. On a GPU each has its own copy of the buffers, which
/// must leave most of the memory free.
std::size_t lanesOn(const DeviceInfo& device, std::size_t frames, Size size) {
    constexpr std::size_t mostLanes = 4, leastFramesEach = 4;
    const std::size_t bytesEach = std::max(1500 * size.area(), std::size_t{2} << 30);
    const std::size_t fitting =
        std::min({mostLanes, coreCount(), frames / leastFramesEach, device.memoryBytes / bytesEach});
    return device.isGpu ? std::max<std::size_t>(fitting, 1) : 1;
}

} // namespace

Lanes::Lanes(Engine& lead, std::size_t frames, Size size) : lead_(lead) {
    const DeviceInfo& info = lead.device().info();
    const std::vector<int> devices =
        lead.filmDevices().empty() ? std::vector{info.index} : lead.filmDevices();
    const std::size_t count = std::min(frames, devices.size() * lanesOn(info, frames / devices.size(), size));
    for (std::size_t lane = 0; count > 1 && lane < count; ++lane)
        own_.emplace_back(openDeviceAt(fromName<Backend>(info.backend), devices[lane % devices.size()]));
}

} // namespace hololoupe
