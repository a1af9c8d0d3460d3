// The scale bar and the colour bar, drawn alike on the screen and into exported pictures.
#pragma once

#include "core/recipe/look.h"

#include <QPainter>

namespace hololoupe {

/// One row with each of the colours, from low to high.
QImage rampOf(ColourMap map);

/// The largest of 1, 2 and 5 times a power of ten that is at most `limit`.
double roundBelow(double limit);

/// In the bottom-left corner of `bounds`, sized by the painter's font.
void drawScaleBar(QPainter& painter, const QRectF& bounds, double metresPerUnit);

/// In the bottom-right corner.
void drawColourBar(QPainter& painter, const QRectF& bounds, const Look& look, View view);

} // namespace hololoupe
