#include "tests/support/backend_suite.h"

namespace hololoupe::test {

Field BackendSuite::render(const Recording& recording, const Recipe& recipe, View view) const {
    return Field(Engine(device()).render(recording, recipe, view)->toImage());
}

void BackendSuite::initTestCase_data() {
    QTest::addColumn<Backend>("backend");
    for (const Backend backend : realBackends)
        QTest::newRow(nameOf(backend).c_str()) << backend;
}

void BackendSuite::init() {
    QFETCH_GLOBAL(Backend, backend);
    backend_ = backend;
    if (devices_.contains(backend))
        return;
    if (const Survey found = survey(backend); found.devices.empty()) {
        const std::string reason = nameOf(backend) + ": " + found.reason;
        QVERIFY2(backend != Backend::Cpu && !isRequired(nameOf(backend)), reason.c_str());
        QSKIP(reason.c_str());
    }
    devices_.emplace(backend, openDevice(backend));
}

} // namespace hololoupe::test
