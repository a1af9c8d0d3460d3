#pragma once

#include "app/gui/canvas/tool.h"
#include "app/gui/features/measure/feature.h"

namespace hololoupe {

/// The ruler, along which the profile is taken.
class LineTool final : public Tool {
    Q_OBJECT

public:
    LineTool(const MeasureContext& context, QObject* parent) : Tool(parent), context_(context) {}

    Description describe() const override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;

private:
    const MeasureContext& context_;
    Line line_;
    Point Line::*movingEnd_ = &Line::to;
};

} // namespace hololoupe
