#pragma once

#include "app/gui/shell/main_window.h"

namespace hololoupe {

/// Waits for the first picture, drags the depth slider, and prints the times as JSON. Returns the exit
/// status.
int timeDrag(Workbench& bench, MainWindow& window, std::chrono::steady_clock::time_point launch);

} // namespace hololoupe
