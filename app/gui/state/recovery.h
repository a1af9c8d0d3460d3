#pragma once

#include "app/gui/state/notices.h"
#include "app/gui/state/observed_document.h"
#include "core/document/recovery_store.h"

#include <QTimer>

#include <future>

namespace hololoupe {

/// Keeps the recovery copy about a second behind the document. A large one is written less often, and never
/// while the window waits.
class Recovery : public QObject, public RecoveryStore {
    Q_OBJECT
public:
    Recovery(ObservedDocument& document, Notices& notices);

private:
    /// The copy is written again when any of this changes. The frame is left out, since it changes all
    /// through a film.
    struct Version {
        int changes = 0;
        bool isModified = false;
        double z = 0;
        std::optional<DepthRange> depthRange;
        Viewing viewing;

        bool operator==(const Version&) const = default;
    };

    Version versionNow() const;
    void startWriting();
    void finishWriting();
    void keepUp();
    void keepAtOnce();

    ObservedDocument& document_;
    Notices& notices_;
    Version kept_;
    QTimer beat_;
    std::future<std::chrono::milliseconds> writing_; ///< It gives the time that the copy took.
};

} // namespace hololoupe
