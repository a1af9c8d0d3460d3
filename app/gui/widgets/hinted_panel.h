#pragma once

#include "app/gui/widgets/section.h"

#include <QLabel>
#include <QStackedWidget>

namespace hololoupe {

/// A panel that says how to fill it for as long as it is empty.
class HintedPanel : public QStackedWidget {
public:
    explicit HintedPanel(const QString& hint) {
        QLabel* label = faintLabel(hint);
        label->setAlignment(Qt::AlignCenter);
        addWidget(label);
    }

protected:
    /// The content is the one widget that the panel adds.
    void setFilled(bool isFilled) { setCurrentIndex(isFilled ? 1 : 0); }
};

} // namespace hololoupe
