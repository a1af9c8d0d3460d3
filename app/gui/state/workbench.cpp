#include "app/gui/state/workbench.h"

#include "app/gui/state/adviser.h"
#include "app/gui/state/qt_text.h"

namespace hololoupe {

Workbench::Workbench(Backend backend, const Open& open)
    : backend_(backend), worker_(std::in_place, backend, supplyFrom(open)),
      sideWorker_(std::in_place, backend, supplyFrom(open)) {
    connect(&document, &Document::opened, this, [this] {
        tasks.cancelThoseOfDocument();
        viewState.reset();
        notices.clearAll();
    });

    connect(&document, &Document::changed, this, [this] {
        if (viewState.marks().clean >= document.recipe().cleans.size())
            viewState.mark(&Marks::clean, std::nullopt);
    });
    new Adviser(*this);
    // One thing is selected at a time, so that Delete is never in doubt.
    connect(&particles, &Particles::selectionChanged, this, [this] {
        if (particles.selected())
            viewState.mark(&Marks::clean, std::nullopt);
    });
    connect(&viewState, &ViewState::marksChanged, this, [this] {
        if (viewState.marks().clean && particles.selected())
            particles.select(nullptr);
    });
}

Workbench::~Workbench() {
    worker_.reset();
    sideWorker_.reset();
}

Worker::Supply Workbench::supplyFrom(const Open& open) {
    return {open, [this](std::string_view cause, Backend next) {
                QMetaObject::invokeMethod(
                    this, [this, next, text = QString::fromUtf8(cause.data(), std::ssize(cause))] {
                        carryOn(text, next);
                    });
            }};
}

void Workbench::carryOn(const QString& cause, Backend next) {
    backend_ = next;
    notices.show({"device-failed", Notice::Kind::Warning,
                  tr("Carrying on with %1, with nothing lost: %2")
                      .arg(next == Backend::Cpu ? tr("the CPU") : tr("OpenCL"), cause)});
    for (Worker* worker : {&*worker_, &*sideWorker_})
        worker->post([next](Worker::Access& access, const std::stop_token&) { access.switchLater(next); });
    renderer.refresh();
}

void Workbench::switchBackend(Backend backend) {
    tasks.startOnEngine({tr("Starting the back end"), tr("Could not switch the back end"), {}, true},
                        Tasks::Lane::Live,
                        [this, backend](Worker::Access& access, const Progress&) -> Tasks::Finish {
                            access.switchTo(backend);
                            // Queued rather than returned: it has happened, even if the task was cancelled.
                            QMetaObject::invokeMethod(this, [this, backend] {
                                backend_ = backend;
                                sideWorker_->post([backend](Worker::Access& side, const std::stop_token&) {
                                    side.switchLater(backend);
                                });
                                renderer.refresh();
                            });
                            return nullptr;
                        });
}

bool Workbench::edit(const QString& name, const std::function<void(Recipe&)>& change,
                     Document::Gesture gesture) {
    try {
        document.edit(name, change, gesture);
        return true;
    } catch (const Error& error) {
        notices.fail(tr("That cannot be done: %1").arg(explain(error)));
        return false;
    }
}

void Workbench::editInputs(const QString& name, const std::function<void(Recipe&)>& change) {
    Snapshot trial = document.snapshot();
    change(trial.recipe);
    closeWhatChanged(trial.recipe, document.recipe());
    const Snapshot whole = trial;
    // Each is tried without the other, or neither could be replaced while both are lost.
    const bool changesBackground = trial.recipe.background != document.recipe().background,
               changesDark = trial.recipe.dark != document.recipe().dark;
    if (changesBackground && !changesDark)
        trial.recipe.dark.clear();
    if (changesDark && !changesBackground)
        trial.recipe.background = {};
    tasks.start({tr("Reading the frames"), tr("Could not use that"), "inputs"},
                [this, name, change, trial, whole,
                 replaces = changesBackground || changesDark](const Progress& progress) -> Tasks::Finish {
                    validate(trial.recipe);
                    trial.load(progress);
                    return [this, name, change, replaces, recognised = understood(whole, progress)] {
                        document.edit(name, change, recognised);
                        notices.clear("failure");
                        if (replaces)
                            notices.showWarnings("corrections", {});
                        renderer.refresh(); // The same name may hold new pixels.
                    };
                });
}

void Workbench::changeMode(Mode mode) {
    editInputs(tr("Change the kind of hologram"), [mode, frames = document.frameCount()](Recipe& recipe) {
        setMode(recipe, mode);
        if (mode == Mode::PhaseShifting && recipe.shifts.setLength(frames) > maxShiftedFrames)
            recipe.shifts.frames = 4;
    });
}

void Workbench::setBackground(const Background& background) {
    if (background == document.recipe().background)
        document.loader()->forgetAverages();
    editInputs(tr("Change the background"), [background](Recipe& recipe) { recipe.background = background; });
}

bool Workbench::editClean(std::size_t index, const QString& name, const std::function<void(Clean&)>& change,
                          Document::Gesture gesture) {
    return index < document.recipe().cleans.size() &&
           edit(
               name, [&](Recipe& recipe) { change(recipe.cleans[index]); }, gesture);
}

void Workbench::deleteSelectedClean() {
    if (const std::optional<std::size_t> index = viewState.marks().clean) {
        viewState.mark(&Marks::clean, std::nullopt);
        edit(tr("Delete clean %1").arg(*index + 1),
             [&](Recipe& recipe) { recipe.cleans.erase(recipe.cleans.begin() + *index); });
    }
}

void Workbench::goToDepth(double z) {
    const double source = document.recipe().optics.sourceDistance;
    if (source > 0 && z >= source)
        return notices.fail(tr("That depth lies behind the source."));
    document.setDepth(z);
    viewState.showPlane();
}

} // namespace hololoupe
