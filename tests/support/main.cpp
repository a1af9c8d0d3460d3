#include "tests/support/suite.h"

#include <QGuiApplication>
#include <QTemporaryDir>

#include <clocale>

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QTemporaryDir settings; // The user's own are neither read nor written.
    qputenv("XDG_CONFIG_HOME", settings.path().toLocal8Bit());
    const QGuiApplication application(argc, argv); // The bars need its fonts.
    std::setlocale(LC_ALL, "C");
    return hololoupe::test::runSuites(QCoreApplication::arguments());
}
