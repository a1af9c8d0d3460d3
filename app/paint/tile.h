#pragma once

#include "core/export/painter.h"

#include <QPainter>

namespace hololoupe {

/// Draws an object's picture with a scale bar into a cell, and its caption below in the painter's pen. The
/// gallery and the contact sheet look alike.
void drawTile(QPainter& painter, const QRect& cell, const Tile& tile);

} // namespace hololoupe
