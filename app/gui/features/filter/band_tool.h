#pragma once

#include "app/gui/canvas/tool.h"
#include "app/gui/features/filter/feature.h"

namespace hololoupe {

/// The band-pass as two rings to drag.
class BandTool final : public Tool {
    Q_OBJECT

public:
    BandTool(const FilterContext& context, QObject* parent);

    Description describe() const override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    bool letsDoubleClickFocus() const override { return false; }
    void hover(const std::optional<Pointer>& pointer) override;
    QCursor cursor() const override;
    void paint(QPainter& painter, const Backdrop& backdrop) const override;

private:
    /// The recipe's, or one that invites a drag while there is none.
    Band shownBand() const;
    double cyclesAt(const Pointer& pointer) const;
    double Band::*ringAt(const Pointer& pointer) const;

    const FilterContext& context_;
    double Band::*ring_ = nullptr;
    Gesture gesture_ = Gesture::None;
};

} // namespace hololoupe
