#pragma once

#include "app/gui/canvas/tool.h"
#include "app/gui/features/slices/feature.h"

namespace hololoupe {

/// Places the cross-hair through which the XZ and YZ slices are cut.
class SliceTool final : public Tool {
    Q_OBJECT

public:
    SliceTool(const SlicesContext& context, QObject* parent);

    Description describe() const override;
    void activate(const std::optional<Pointer>& pointer) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void paint(QPainter& painter, const Backdrop& backdrop) const override;

private:
    const SlicesContext& context_;
};

} // namespace hololoupe
