#pragma once

#include "core/engine/backends.h"
#include "core/engine/engine.h"
#include "tests/support/field.h"
#include "tests/support/suite.h"

#include "tests/support/test_files.h"
#include <map>

namespace hololoupe::test {

/// Runs each test of a derived suite once on every back end, and skips those that this machine lacks.
class BackendSuite : public QObject {
    Q_OBJECT

protected:
    /// The current back end's. It serves the whole suite, since its FFT plans are slow to make.
    const std::shared_ptr<Device>& device() const { return devices_.at(backend_); }

    /// On a fresh engine.
    Field render(const Recording& recording, const Recipe& recipe, View view) const;

private slots:
    void initTestCase_data();
    void init();

private:
    Backend backend_ = Backend::Cpu;
    std::map<Backend, std::shared_ptr<Device>> devices_;
};

} // namespace hololoupe::test

/// For a test that adds only host logic or another FFT size to what the rest of its suite has run.
#define SKIP_ON_SOFTWARE_OPENCL()                                                                            \
    if (device()->info().backend == "opencl" && !device()->info().isGpu)                                     \
    QSKIP("this sweep is too slow for OpenCL on a processor")
