#pragma once

#include "app/paint/page.h"

namespace hololoupe {

/// It needs a QGuiApplication for its fonts, though not that application's thread.
const Painter& qtPainter();

} // namespace hololoupe
