#include "app/python/native/interruptible.h"
#include "core/engine/backends.h"

using namespace hololoupe;
namespace nb = nanobind;

namespace {

std::vector<std::tuple<std::string, std::string>> listDevices() {
    std::vector<std::tuple<std::string, std::string>> devices;
    for (const Backend backend : realBackends)
        for (const DeviceInfo& device : survey(backend).devices)
            devices.emplace_back(device.backend, device.name);
    return devices;
}

/// A DeviceError becomes a RuntimeError and a failed allocation a MemoryError without our help.
void translateError(const std::exception_ptr& thrown, void* /*unused*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Error& error) {
        PyErr_SetString(PyExc_ValueError, error.what());
    }
}

} // namespace

NB_MODULE(_native, module) { // NOLINT(performance-unnecessary-value-param): nanobind writes the signature.
    // A notebook holds on to its objects until the process ends.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translateError);
    module.attr("version") = HOLOLOUPE_VERSION;
    module.def("set_installation_folder", setInstallationFolder);
    module.def("devices", listDevices, nb::call_guard<python::WithoutGil>());
    python::bindRecipes(module);
    python::bindFileNames(module);
    python::bindRecordings(module);
    python::bindSessions(module);
    python::bindLinking(module);
}
