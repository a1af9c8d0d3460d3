#include "app/gui/state/plane_chooser.h"

#include "core/analysis/plane_choices.h"
#include "core/analysis/recognition.h"
#include "core/jobs/prepare.h"

namespace hololoupe {

Recipe understood(const Snapshot& document, const Progress& progress) {
    Recipe recipe = recognised(document.recipe, *document.loader, progress);
    if (recipe.kind().isInline && recipe.z == 0)
        return recipe;
    Engine engine(openDevice(Backend::Cpu));
    return settlePlane(engine, *document.loader, recipe, View::Raw, progress).recipe;
}

PlaneChooser::PlaneChooser(ObservedDocument& document, ViewState& viewState, Notices& notices, Tasks& tasks)
    : document_(document), viewState_(viewState), notices_(notices), tasks_(tasks) {
    rest_.setSingleShot(true);
    rest_.setInterval(120);
    connect(&rest_, &QTimer::timeout, this, &PlaneChooser::choose);
    connect(&document, &ObservedDocument::opened, this, [this] { seen_ = {}; });
    connect(&document, &ObservedDocument::changed, this, &PlaneChooser::noticeChange);
    connect(&viewState, &ViewState::contentChanged, this, &PlaneChooser::noticeChange);
}

void PlaneChooser::noticeChange() {
    const std::pair now(pictureOnly(document_.recipe()), viewState_.view());
    if (!document_.isOpen() || std::exchange(seen_, now) == now)
        return;
    tasks_.cancel("plane");
    rest_.start();
}

void PlaneChooser::choose() {
    const auto work = [this, now = document_.snapshot(), view = viewState_.view()](
                          Worker::Access& access, const Progress& progress) -> Tasks::Finish {
        return [this, settled = settlePlane(access.engine(), *now.loader, now.recipe, view, progress)] {
            seen_.first = pictureOnly(settled.recipe);
            document_.takeChoicesOf(settled.recipe);
            showDoubts(settled.warnings);
        };
    };
    tasks_.startOnEngine(
        {.failure = tr("Could not choose the propagator"), .group = "plane", .isRoutine = true},
        Tasks::Lane::Live, work);
}

void PlaneChooser::showDoubts(Warnings doubts) {
    const auto undersampled = std::ranges::find(doubts, undersampledCode, &Warning::code);
    if (undersampled == doubts.end()) {
        notices_.clear(undersampledCode);
    } else {
        const Recipe& recipe = document_.recipe();
        const bool isFresnel = recipe.propagator == Propagator::Fresnel,
                   needsPadding = !isFresnel && recipe.pad == Pad::None;
        const QString remedy = needsPadding ? tr("Pad the edges")
                               : isFresnel  ? tr("Use the angular spectrum")
                                            : tr("Use the Fresnel transform");
        notices_.show(*undersampled, remedy, [this, remedy, isFresnel, needsPadding] {
            document_.edit(remedy, [&](Recipe& edited) {
                if (needsPadding)
                    edited.pad = Pad::Auto;
                else
                    edited.propagator = isFresnel ? Propagator::Angular : Propagator::Fresnel;
            });
        });
        doubts.erase(undersampled);
    }
    notices_.showWarnings("plane", doubts);
}

} // namespace hololoupe
