#pragma once

#include "app/gui/canvas/viewport.h"
#include "core/engine/picture.h"
#include "core/recipe/look.h"

#include "core/export/painter.h"
#include <QPainter>
#include <QWidget>

namespace hololoupe {

/// How pictures reach the screen, from the quickest to the one that works anywhere.
enum class DisplayPath { Interop, Upload, Painter };
template <>
inline constexpr std::array namesOf<DisplayPath> = {"interop", "upload", "painter"};

/// What a surface draws.
struct Exhibit {
    std::shared_ptr<const Picture> picture; ///< May be null.
    Look look;
    Mapping mapping; ///< With the picture's own corner as its origin.
    QColor backdrop;
};

/// A widget that draws a picture and what lies over it. No other widget is repainted for that.
class Surface {
public:
    virtual ~Surface() = default;

    virtual QWidget& widget() = 0;
    virtual void present(const Exhibit& exhibit) = 0;
    /// The path that the last picture took.
    virtual DisplayPath path() const = 0;

    std::function<void(QPainter&)> paintOver = [](QPainter&) {};
    /// Called when a picture has been drawn, before it is put on the screen.
    std::function<void()> onDrawn = [] {};
};

} // namespace hololoupe
