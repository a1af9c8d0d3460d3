#pragma once

#include "app/gui/features/filter/band_tool.h"
#include "app/gui/features/filter/feature.h"

#include <QAction>

namespace hololoupe {

/// Takes the current tool's place in the spectrum, where notches and the sideband are circles to drag and
/// resize. The rest goes to the band-pass, except off-axis, where that is counted from the carrier.
class SpectrumTool final : public Tool {
    Q_OBJECT

public:
    SpectrumTool(const FilterContext& context, QObject* parent);

    Description describe() const override { return {}; }
    void addOptions(QToolBar& bar) override;
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    bool letsDoubleClickFocus() const override { return false; }
    void hover(const std::optional<Pointer>& pointer) override;
    QCursor cursor() const override;
    void paint(QPainter& painter, const Backdrop& backdrop) const override;

private:
    struct Grip {
        std::optional<std::size_t> notch; ///< Else the sideband.
        FrequencyDisk disk;
        bool resizes = false;
        int side = 1;    ///< -1 for the mirror image.
        Frequency start; ///< Of the mouse.
    };

    bool isOffAxis() const { return context_.document.recipe().kind().hasCarrier; }
    std::optional<FrequencyDisk> sideband() const;
    Frequency frequencyAt(QPointF pixel) const;
    std::optional<Grip> gripAt(const Pointer& pointer) const;
    void toggleNotch(const Pointer& pointer);
    QPointF brightestNear(const Pointer& pointer) const;
    void paintDisk(QPainter& painter, const Mapping& mapping, FrequencyDisk disk, const QPen& pen,
                   const QString& tag) const;

    const FilterContext& context_;
    BandTool band_;
    QAction* placesNotches_;
    std::optional<Grip> grip_;
    bool dragsBand_ = false;
    Gesture gesture_ = Gesture::None;
};

} // namespace hololoupe
