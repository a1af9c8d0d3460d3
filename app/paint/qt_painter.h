#pragma once

#include "core/export/painter.h"
#include <QImage>

namespace hololoupe {

/// It needs a QGuiApplication for its fonts, though not that application's thread.
const Painter& qtPainter();

QImage toQImage(const Bitmap& picture);

} // namespace hololoupe
