#pragma once

#include "app/gui/features/cleaning/clean_markers.h"

#include <QElapsedTimer>
#include <QTimer>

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
    void takeBackClick() override;
    void hover(const std::optional<Pointer>& pointer) override;
    bool wheel(double notches, Qt::KeyboardModifiers modifiers) override;
    bool key(const QKeyEvent& event) override;

    QCursor cursor() const override;
    void paint(QPainter& painter, const Backdrop& backdrop) const override;

private:
    /// With Ctrl held, a click makes a new clean even on an old one.
    std::optional<Grip> plainGripAt(const Pointer& pointer) const;
    bool findsAt(const Pointer& pointer) const;
    Clean draftAt(Point pixel) const;
    void select(std::optional<Grip> grip, Qt::KeyboardModifiers modifiers);
    void lookUnderMouse();
    void announceIfTaken();
    bool nudge(const QKeyEvent& event);
    Gesture gestureOfKeys();
    void dragGripped(const Pointer& pointer);
    void extendStroke(const Pointer& pointer);
    /// Takes the place and the shape of the object, and the rest from the draft.
    void addFound(const Clean& found, const Clean& draft);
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
    Point pressed_, dragged_;    ///< The second is how far the selection has been moved since.
    bool hasMoved_ = false;
    Gesture gesture_ = Gesture::None;
    QElapsedTimer sinceKey_;

    QTimer rest_;                  ///< It runs out once the mouse has rested.
    std::optional<Clean> preview_; ///< What a click on it will take.
    Point previewedAt_;
    int clicks_ = 0;
    int takenBack_ = 0;                ///< The number of the last click that was half of a double-click.
    std::optional<int> stepOfClick_;   ///< The history's index after the last click made its clean.
    std::optional<Clean> unannounced_; ///< It was added, and its picture is still to come.
};

} // namespace hololoupe
