#include "app/gui/features/focus/autofocus.h"

#include "app/gui/state/qt_text.h"
#include "core/analysis/plane_choices.h"

namespace hololoupe {
namespace {

constexpr const char* atEdgeCode = "focus-at-edge";

} // namespace

Autofocus::Autofocus(ObservedDocument& document, ViewState& viewState, Notices& notices, Tasks& tasks)
    : document_(document), viewState_(viewState), notices_(notices), tasks_(tasks) {
    connect(&document, &ObservedDocument::changed, this, [this] {
        if (std::exchange(range_, document_.depthRange()) != document_.depthRange())
            clearNotices();
        if (viewState_.focus() && document_.recipe().optics != curveOptics_)
            viewState_.setFocus(std::nullopt);
    });
}

void Autofocus::focusOn(Point point) {
    // The usual metrics know nothing of objects, and get the square around the point.
    if (metric_ != FocusMetric::Auto)
        return focusOn(Region{qRound(point.x), qRound(point.y), 1, 1}.grown(32));
    start("focus", {point}, [this](const Focused& focused) { goTo(focused.found.front()); });
}

void Autofocus::focusOn(Region region) {
    region = region.intersected(Region::whole(document_.size()));
    if (!region.empty())
        start("focus", {.regions = {region}, .metric = metric_},
              [this](const Focused& focused) { goTo(focused.found.front()); });
}

void Autofocus::identify(Point point, std::function<void(const FoundObject&)> use) {
    // It is in no group, since quick clicks on several objects must all count.
    start({}, {point}, [this, use = std::move(use)](const Focused& focused) {
        report(focused.object->focus);
        use(*focused.object);
    });
}

Tasks::Lane Autofocus::laneForObjects() const {
    return tasks_.isSearching() ? Tasks::Lane::Live : Tasks::Lane::Side;
}

void Autofocus::preview(Point point, std::function<void(const FoundObject&)> use) {
    if (tasks_.status() || !document_.recipe().optics.canPropagate())
        return;
    const auto work = [point, use = std::move(use), now = document_.snapshot()](
                          Worker::Access& access, const Progress& progress) -> Tasks::Finish {
        try {
            const Focused focused = focusOnFrame(
                access.engine(), {*now.loader, now.recipe, {now.frame}, BadFrames::Skip}, {point}, progress);
            return [use, object = focused.object.value_or(FoundObject())] { use(object); };
        } catch (const Error&) {
            return nullptr; // A click there will tell the cause.
        }
    };
    tasks_.startOnEngine(
        {.failure = tr("Could not outline the object"), .group = "preview", .isRoutine = true},
        Tasks::Lane::Side, work);
}

void Autofocus::start(const QString& group, const FocusRequest& request, Use use) {
    if (!document_.isOpen() || !document_.recipe().optics.canPropagate())
        return;
    clearNotices();
    const auto work = [this, request, use = std::move(use), now = document_.snapshot()](
                          Worker::Access& access, const Progress& progress) -> Tasks::Finish {
        try {
            // The window already tells of frames that a background lacks.
            const Subject subject{*now.loader, now.recipe, {now.frame}, BadFrames::Skip};
            return [this, use, optics = now.recipe.optics,
                    focused = focusOnFrame(access.engine(), subject, request, progress)] {
                if (optics ==
                    document_.recipe().optics) // Otherwise the depth that was found no longer holds.
                    use(focused);
            };
        } catch (const NothingInFocus&) {
            return [this] { reportNothing(); };
        }
    };
    tasks_.startOnEngine({tr("Finding the focus"), tr("Could not find the focus"), group},
                         request.object ? laneForObjects() : Tasks::Lane::Live, work);
}

void Autofocus::goTo(const Focus& focus) {
    // A depth that is no sharper than any other is told, and not gone to.
    if (hasWarning(focus.warnings, "no-clear-focus"))
        return report(focus);
    const auto [from, to] = document_.depthRange();
    if (focus.z < from || focus.z > to)
        document_.setDepthRange(focus.range);
    Recipe sharp = document_.recipe();
    goToFocus(sharp, focus);
    document_.takeChoicesOf(sharp);
    document_.setDepth(roundedDepth(document_.recipe().optics, focus.z));
    viewState_.showPlane();
    report(focus);
}

void Autofocus::report(const Focus& focus) {
    curveOptics_ = document_.recipe().optics;
    viewState_.setFocus(focus);
    Warnings warnings = focus.warnings;
    std::erase_if(warnings, [](const Warning& warning) { return warning.code == atEdgeCode; });
    notices_.showWarnings("focus", warnings);
    if (focus.warnings.empty())
        emit notices_.announced(tr("In focus at %1, with a confidence of %2")
                                    .arg(depthLabel(curveOptics_, focus.z))
                                    .arg(focus.confidence, 0, 'f', 2));
    const auto atEdge = std::ranges::find(focus.warnings, atEdgeCode, &Warning::code);
    if (atEdge == focus.warnings.end())
        return;
    const auto widen = [this] {
        const auto [from, to] = document_.depthRange();
        const double nearest = from < 0 ? from - (to - from) / 2 : std::max(0.0, 2 * from - to);
        const double source = document_.recipe().optics.sourceDistance,
                     farthest = to + (to - from) / (from < 0 ? 2 : 1);
        document_.setDepthRange(
            DepthRange{nearest, source > 0 ? std::min(farthest, (to + source) / 2) : farthest});
    };
    notices_.show(*atEdge, tr("Widen the range"), widen);
}

void Autofocus::clearNotices() {
    notices_.clear("focus");
    notices_.clear(atEdgeCode);
    notices_.showWarnings("focus", {});
}

void Autofocus::reportNothing() {
    const auto [from, to] = document_.depthRange();
    const Optics& optics = document_.recipe().optics;
    const QString hint = document_.recipe().kind().isInline ? tr("Aim at the middle of an object's rings.")
                                                            : tr("Press A to focus all in view.");
    notices_.show({"focus", Notice::Kind::Advice,
                   tr("Nothing comes into focus there between %1 and %2. %3")
                       .arg(depthLabel(optics, from), depthLabel(optics, to), hint)});
}

} // namespace hololoupe
