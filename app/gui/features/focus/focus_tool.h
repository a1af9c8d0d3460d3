#pragma once

#include "app/gui/canvas/tool.h"
#include "app/gui/features/focus/feature.h"

namespace hololoupe {

/// Takes the view to the depth of an object that is clicked, or of a region that is dragged.
class FocusTool final : public Tool {
    Q_OBJECT

public:
    FocusTool(const FocusContext& context, QObject* parent) : Tool(parent), context_(context) {}

    Description describe() const override;
    void addOptions(QToolBar& bar) override;

    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool letsDoubleClickFocus() const override { return false; }
    void paint(QPainter& painter, const Backdrop& backdrop) const override;

private:
    void searchAgain();

    const FocusContext& context_;
    std::optional<Point> point_;
    std::optional<Region> region_; ///< Stays, so that the metrics can be compared on it.
};

} // namespace hololoupe
