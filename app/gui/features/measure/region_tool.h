#pragma once

#include "app/gui/canvas/tool.h"
#include "app/gui/features/measure/feature.h"

#include <QAction>

namespace hololoupe {

/// The rectangle that statistics are taken in, and that the picture is cropped to.
class RegionTool final : public Tool {
    Q_OBJECT

public:
    /// The buttons appear among its options.
    RegionTool(const MeasureContext& context, QList<QAction*> buttons, QObject* parent)
        : Tool(parent), context_(context), buttons_(std::move(buttons)) {}

    Description describe() const override;
    void addOptions(QToolBar& bar) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;

private:
    const MeasureContext& context_;
    QList<QAction*> buttons_;
    Point anchor_;                  ///< The corner that stays, or the pixel by which the region is carried.
    std::optional<Region> carried_; ///< As it was when it was picked up.
};

} // namespace hololoupe
