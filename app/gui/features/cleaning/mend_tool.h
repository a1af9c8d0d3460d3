#pragma once

#include "app/gui/features/cleaning/clean_markers.h"

class QComboBox;
class QSpinBox;

namespace hololoupe {

/// Mends the outline of a clean with a brush, or cuts it in two.
class MendTool final : public Tool {
    Q_OBJECT

public:
    MendTool(const CleaningContext& context, QObject* parent) : Tool(parent), context_(context) {}

    Description describe() const override;
    void addOptions(QToolBar& bar) override;

    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool letsDoubleClickFocus() const override { return false; }
    void hover(const std::optional<Pointer>& pointer) override;
    void paint(QPainter& painter, const Backdrop& backdrop) const override;

private:
    enum class Use { Add, Erase, Split };

    Use use() const;
    double brushRadius() const;
    /// The selected clean if the brush has met it, and else the first that it met.
    std::optional<std::size_t> cleanUnder(const Clean& brush) const;

    const CleaningContext& context_;
    QComboBox* use_ = nullptr;
    QSpinBox* radius_ = nullptr;
    std::optional<Pointer> hovered_;
    std::optional<Clean> brush_; ///< While the button is down.
};

} // namespace hololoupe
