#pragma once

#include "app/gui/canvas/tool.h"

namespace hololoupe {

/// Leaves every drag to the canvas, which pans.
class MoveTool final : public Tool {
    Q_OBJECT

public:
    using Tool::Tool;

    Description describe() const override {
        return {"move", tr("Move"), "V",
                tr("Double-click an object to focus on it. Drag to pan, scroll to zoom, Shift+scroll for "
                   "depth.")};
    }
    QCursor cursor() const override { return Qt::OpenHandCursor; }
};

} // namespace hololoupe
