#pragma once

#include "app/gui/state/notices.h"
#include "app/gui/state/observed_document.h"
#include "core/document/recovery_store.h"
#include <QTimer>

namespace hololoupe {

/// Keeps the recovery copy in step with the document, at most a second behind it.
class Recovery : public QObject, public RecoveryStore {
    Q_OBJECT

public:
    Recovery(ObservedDocument& document, Notices& notices);

private:
    void keepCopy();

    ObservedDocument& document_;
    Notices& notices_;
    QTimer delay_;
};

} // namespace hololoupe
