#pragma once

#include "app/gui/canvas/tool.h"
#include "app/gui/features/cleaning/feature.h"

#include <QElapsedTimer>

class QCheckBox;
class QComboBox;
class QSpinBox;

namespace hololoupe {

/// Adds cleans by a click or a stroke, and moves and resizes those that are there.
class CleanTool final : public Tool {
    Q_OBJECT

public:
    CleanTool(const CleaningContext& context, QObject* parent);

    Description describe() const override;
    void addOptions(QToolBar& bar) override;

    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool letsDoubleClickFocus() const override { return false; }
    void hover(const std::optional<Pointer>& pointer) override;
    bool wheel(double notches, Qt::KeyboardModifiers modifiers) override;
    bool key(const QKeyEvent& event) override;

    QCursor cursor() const override;
    void paint(QPainter& painter, const Backdrop& backdrop) const override;

private:
    /// A clean under the mouse.
    struct Grip {
        std::size_t index;
        bool atRim;
    };

    std::optional<Grip> gripAt(const Pointer& pointer) const;
    void dragGripped(const Pointer& pointer);
    void extendStroke(const Pointer& pointer);
    void add(const Clean& clean);
    void scaleRadius(double notches);

    const CleaningContext& context_;
    QCheckBox* finds_ = nullptr;
    QSpinBox* radius_ = nullptr;
    QComboBox* kind_ = nullptr;
    QCheckBox* everywhere_ = nullptr;

    std::optional<Pointer> hovered_;
    std::optional<Grip> grip_;
    std::optional<Clean> draft_; ///< The new clean, while the button is down.
    Clean gripped_;              ///< As it was when it was taken hold of.
    Point pressed_;
    bool hasMoved_ = false;
    Gesture gesture_ = Gesture::None;
    QElapsedTimer sinceScaling_;
};

} // namespace hololoupe
