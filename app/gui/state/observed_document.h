#pragma once

#include "core/document/document.h"
#include <QObject>

namespace hololoupe {

/// The document, with Qt's signals and strings. It belongs to the GUI thread.
class ObservedDocument : public QObject, public Document {
    Q_OBJECT

public:
    /// Takes a gesture or a recognised recipe last, as Document::edit() does.
    template <class... More>
    void edit(const QString& name, const std::function<void(Recipe&)>& change, const More&... more) {
        Document::edit(name.toStdString(), change, more...);
    }

signals:
    void opened();
    void changed();
    void saved();
    void historyChanged();
    void particlesCorrected();
    void resultsChanged();

private:
    void announce(Event event) override {
        constexpr std::array signalOfEvent = {&ObservedDocument::opened,
                                              &ObservedDocument::changed,
                                              &ObservedDocument::saved,
                                              &ObservedDocument::historyChanged,
                                              &ObservedDocument::particlesCorrected,
                                              &ObservedDocument::resultsChanged};
        emit(this->*signalOfEvent.at(static_cast<std::size_t>(event)))();
    }
};

} // namespace hololoupe
