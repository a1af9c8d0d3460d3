#pragma once

#include "app/gui/features/display/feature.h"
#include "app/gui/widgets/plot.h"
#include "app/gui/widgets/section.h"
#include "app/gui/widgets/value_edit.h"

class QCheckBox;
class QComboBox;

namespace hololoupe {

/// The colour map and the contrast of the active pane, with its histogram.
class DisplaySection : public Section {
    Q_OBJECT

public:
    explicit DisplaySection(const DisplayContext& context);

private:
    void changeLook(const std::function<void(LookChoice&, const Look&)>& change);
    void setLimit(float Limits::*end, double value);
    void dragLimit(double value, bool isNewDrag);
    void showLook();

    const DisplayContext& context_;
    QComboBox* map_;
    Plot* histogram_;
    ValueEdit *low_, *high_;
    QCheckBox* locked_;
    float Limits::*dragged_ = nullptr;
};

} // namespace hololoupe
