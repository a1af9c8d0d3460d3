#pragma once

#include "core/export/figure.h"

#include <QLabel>
#include <QWidget>

class QSpinBox;

namespace hololoupe {

/// A figure's width on paper, and its resolution.
class PageFields : public QWidget {
    Q_OBJECT
public:
    /// A picture may keep its own pixels, where a plot needs a width.
    explicit PageFields(bool mayKeepPixels);

    Page page() const;

signals:
    void changed();

private:
    QSpinBox *millimetres_, *dotsPerInch_;
};

/// Shows what an export will look like.
class ExportPreview : public QLabel {
    Q_OBJECT
public:
    ExportPreview();

    void present(const QImage& image);
};

} // namespace hololoupe
