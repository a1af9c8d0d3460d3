#pragma once

#include "app/gui/canvas/surface.h"

#include <QApplication>

namespace hololoupe {

/// Qt, set up as the window needs it.
class Application : public QApplication {
public:
    Application(int& argc, char** argv);

    /// Interop, unless HOLOLOUPE_DISPLAY names a later path, for a driver that draws wrongly.
    static DisplayPath bestDisplayPath();
};

} // namespace hololoupe
