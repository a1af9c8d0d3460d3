#include "app/gui/state/recovery.h"

#include "app/gui/state/qt_text.h"

namespace hololoupe {

Recovery::Recovery(ObservedDocument& document, Notices& notices) : document_(document), notices_(notices) {
    connect(&beat_, &QTimer::timeout, this, &Recovery::keepUp);
    connect(&document, &ObservedDocument::saved, this, &Recovery::keepAtOnce);
    connect(&document, &ObservedDocument::opened, this, &Recovery::keepAtOnce);
    beat_.start(std::chrono::seconds(1));
}

Recovery::Version Recovery::versionNow() const {
    Version now{document_.changeCount(), document_.isModified(), document_.recipe().z,
                document_.recipe().depthRange, document_.viewing().value_or(Viewing())};
    now.viewing.frame = 0;
    return now;
}

void Recovery::startWriting() {
    kept_ = versionNow();
    writing_ = std::async(std::launch::async, [this, copy = Copy(document_)] {
        const auto start = std::chrono::steady_clock::now();
        keep(copy);
        return std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() -
                                                                     start);
    });
}

void Recovery::finishWriting() {
    try {
        if (writing_.valid())
            beat_.setInterval(std::max(std::chrono::milliseconds(1000), 4 * writing_.get()));
    } catch (const std::exception& problem) {
        notices_.show({"no-recovery", Notice::Kind::Warning,
                       tr("Unsaved work would not survive a crash: %1").arg(explain(problem))});
    }
}

void Recovery::keepUp() {
    if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return;
    finishWriting();
    if (versionNow() != kept_)
        startWriting();
}

void Recovery::keepAtOnce() {
    finishWriting();
    startWriting();
    finishWriting();
}

} // namespace hololoupe
