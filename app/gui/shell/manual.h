#pragma once

#include <QDialog>

namespace hololoupe {

/// Shows the manual that is installed with the program.
class Manual : public QDialog {
    Q_OBJECT
public:
    /// The page is named from the manual's folder.
    Manual(const QString& page, QWidget* parent);
};

} // namespace hololoupe
