#pragma once

#include "app/gui/features/focus/feature.h"
#include "app/gui/widgets/plot.h"
#include "app/gui/widgets/value_edit.h"

class QSlider;

namespace hololoupe {

/// The slider through the depth, with the plane and the range as fields, and the focus curve above it.
class DepthBar : public QWidget {
    Q_OBJECT

public:
    explicit DepthBar(const FocusContext& context);

    /// One step is a two-hundredth of the range.
    void step(double steps);

private:
    ValueEdit* createField(const QString& name, const QString& tip, ValueEdit::Apply apply);
    void moveTo(double fraction);
    void showRecipe();
    void showCurve();
    Chart printedCurve() const;
    DepthScale scale() const { return {document_.recipe().optics, document_.depthRange()}; }

    const FocusContext& context_;
    ObservedDocument& document_;
    Plot* curve_;
    QSlider* slider_;
    ValueEdit *z_, *from_, *to_;
};

} // namespace hololoupe
