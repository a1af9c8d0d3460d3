#pragma once

#include "app/gui/state/observed_document.h"
#include "app/gui/state/tasks.h"
#include "app/gui/state/view_state.h"
#include "core/jobs/focus.h"

namespace hololoupe {

/// Searches the depth for what the user points at.
class Autofocus : public QObject {
    Q_OBJECT

public:
    Autofocus(ObservedDocument& document, ViewState& viewState, Notices& notices, Tasks& tasks);

    void setMetric(FocusMetric metric) { metric_ = metric; }

    /// These two take the view to the depth found.
    void focusOn(Point point);
    void focusOn(Region region);

    /// Calls `use` with the object around a point, if there is one, and leaves the view where it is.
    void identify(Point point, std::function<void(const FoundObject&)> use);
    /// The same for a place that the mouse only rests on. It tells nothing, and gives way to all other work.
    void preview(Point point, std::function<void(const FoundObject&)> use);

private:
    using Use = std::function<void(const Focused&)>;

    void start(const QString& group, const FocusRequest& request, Use use);
    /// Outlining can take seconds, so it leaves the picture live, unless the other engine is busy.
    Tasks::Lane laneForObjects() const;
    void goTo(const Focus& focus);
    void report(const Focus& focus);
    void reportNothing();
    void clearNotices();

    ObservedDocument& document_;
    ViewState& viewState_;
    Notices& notices_;
    Tasks& tasks_;
    FocusMetric metric_ = FocusMetric::Auto;
    Optics curveOptics_;
    DepthRange range_; ///< What was said about another one no longer holds.
};

} // namespace hololoupe
