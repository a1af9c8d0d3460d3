// Finds, loads and opens the back ends.
#pragma once

#include "core/base/names.h"
#include "kernels/api/module.h"

#include <filesystem>
#include <functional>
#include <optional>

namespace hololoupe {

enum class Backend { Auto, Cuda, OpenCl, Cpu };
template <>
inline constexpr std::array namesOf<Backend> = {"auto", "cuda", "opencl", "cpu"};

/// In the order that `auto` tries them.
inline constexpr std::array realBackends = {Backend::Cuda, Backend::OpenCl, Backend::Cpu};

/// The folder above the program's own, which holds lib/hololoupe and share/hololoupe.
std::filesystem::path installationFolder();
/// For a library inside another's program. Call it before anything else.
void setInstallationFolder(const std::filesystem::path& folder);

/// The devices of a real back end, or why there are none and what to do about it.
Survey survey(Backend backend);

/// `auto` takes CUDA, then an OpenCL GPU, then the CPU, and tells `skipped` of a GPU that is there but fails
/// to open. A back end that is named and missing is an Error.
std::shared_ptr<Device> openDevice(Backend backend,
                                   const std::function<void(std::string_view cause)>& skipped = {});

/// The device of a real back end that its survey lists at this index.
std::shared_ptr<Device> openDeviceAt(Backend backend, int index);

/// The first of these devices, or what openDevice() gives if there are none. With `auto` they are those of
/// the back end that it would take. Throws an Error unless all of them exist.
std::shared_ptr<Device> openFirstOf(Backend backend, const std::vector<int>& devices,
                                    const std::function<void(std::string_view cause)>& skipped = {});

/// The next that `auto` would take; none after the CPU.
std::optional<Backend> backendAfter(Backend backend);

} // namespace hololoupe
