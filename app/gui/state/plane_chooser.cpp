#include "app/gui/state/plane_chooser.h"

#include "core/analysis/plane_choices.h"

namespace hololoupe {

Recipe understood(const Snapshot& document, const Progress& progress) {
    Recipe recipe = document.loader->recognise(document.recipe, progress);
    const std::optional<Recording> telling = document.loader->loadTelling(recipe, progress);
    if (!telling || (isInline(recipe.mode) && recipe.z == 0))
        return recipe;
    Engine engine(openDevice(Backend::Cpu));
    return suitedToPlane(engine, *telling, recipe);
}

PlaneChooser::PlaneChooser(Document& document, ViewState& viewState, Notices& notices, Tasks& tasks)
    : document_(document), viewState_(viewState), notices_(notices), tasks_(tasks) {
    rest_.setSingleShot(true);
    rest_.setInterval(120);
    connect(&rest_, &QTimer::timeout, this, &PlaneChooser::choose);
    connect(&document, &Document::opened, this, [this] { seen_ = {}; });
    connect(&document, &Document::changed, this, &PlaneChooser::noticeChange);
    connect(&viewState, &ViewState::contentChanged, this, &PlaneChooser::noticeChange);
}

void PlaneChooser::noticeChange() {
    const std::pair now(document_.recipe(), viewState_.view());
    if (!document_.isOpen() || std::exchange(seen_, now) == now)
        return;
    tasks_.cancel("plane");
    rest_.start();
}

void PlaneChooser::choose() {
    const auto work = [this, now = document_.snapshot(), view = viewState_.view()](
                          Worker::Access& access, const Progress& progress) -> Tasks::Finish {
        const std::optional<Recording> telling = now.loader->loadTelling(now.recipe, progress);
        if (!telling)
            return nullptr;
        const Recipe suited = suitedToPlane(access.engine(), *telling, now.recipe);
        return [this, suited, doubts = doubtsAboutPlane(access.engine(), *telling, suited, view)] {
            seen_.first = suited;
            document_.takeChoicesOf(suited);
            showDoubts(doubts);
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
