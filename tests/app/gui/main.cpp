#include "app/gui/shell/application.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

#ifdef __SANITIZE_ADDRESS__
// Once the GL driver is unloaded, whatever its globals point to would count as leaked.
extern "C" int dlclose(void*) {
    return 0;
}
#endif

int main(int argc, char** argv) {
    // The user's own settings are neither read nor written.
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toLocal8Bit());
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const hololoupe::Application application(argc, argv);
    return hololoupe::test::runSuites(QCoreApplication::arguments());
}
