#include "app/gui/state/renderer.h"

#include "app/gui/state/qt_text.h"
#include "core/film/result_doubts.h"

#include <chrono>

namespace hololoupe {

Renderer::Renderer(ObservedDocument& document, ViewState& viewState, Notices& notices, Tasks& tasks,
                   Worker& worker)
    : document_(document), viewState_(viewState), notices_(notices), tasks_(tasks), worker_(worker) {
    connect(&document, &ObservedDocument::opened, this, [this] {
        // The last document's picture and scale must not pass for this one's.
        firstOfDocument_ = asked_ + 1;
        rendering_ = {};
        preview_ = {};
        emit rendered();
    });
    connect(&document, &ObservedDocument::changed, this, &Renderer::schedule);
    connect(&viewState, &ViewState::contentChanged, this, &Renderer::schedule);
    connect(&tasks, &Tasks::changed, this, &Renderer::giveUpAbandonedSweep);
    dragRest_.setSingleShot(true);
    dragRest_.setInterval(std::chrono::milliseconds(150));
    connect(&dragRest_, &QTimer::timeout, this, [this] {
        if (owesExactPlane_)
            refresh();
    });
}

const Layer* Renderer::activeLayer() const {
    const std::vector<Layer>& layers = rendering_.layers;
    return layers.empty() ? nullptr
                          : &layers[std::min<std::size_t>(viewState_.activePane(), layers.size() - 1)];
}

LookChoice Renderer::choiceFor(const Layer& layer) const {
    LookChoice choice = viewState_.lookOf(layer.view);
    const std::optional<Limits> own = bulkOf(layer.view, layer.samples), before = layer.uncleanedLimits;
    if (choice.limits || !own)
        return choice;
    Limits limits = *own;
    // A preview has less contrast than its plane, so only its changes tell how the limits would move.
    const bool follows = preview_.bulk && firstBulk_ && layer.view != View::Phase;
    if (follows)
        limits = {limits.low + preview_.bulk->low - firstBulk_->low,
                  limits.high + preview_.bulk->high - firstBulk_->high};
    const bool widens = before && before->low < before->high;
    if (widens)
        limits = {std::min(limits.low, before->low), std::max(limits.high, before->high)};
    if ((follows || widens) && limits.low < limits.high)
        choice.limits = limits;
    return choice;
}

View Renderer::shownView() const {
    const Recipe& recipe = document_.recipe();
    const View chosen = viewState_.view();
    for (const View view : {chosen, isUnwrapped(chosen) ? View::Unwrapped : chosen, View::Hologram})
        if (canShow(recipe, view))
            return view;
    return View::Raw;
}

void Renderer::refresh() {
    lastRequest_ = {};
    schedule();
}

void Renderer::schedule() {
    if (document_.isOpen() && !std::exchange(isScheduled_, true))
        QMetaObject::invokeMethod(this, &Renderer::ask, Qt::QueuedConnection);
}

Renderer::Request Renderer::currentRequest() const {
    const View view = shownView();
    const bool canSplit =
        viewState_.split() != Split::ModulusAndPhase || canShow(document_.recipe(), View::Phase);
    Request request{document_.snapshot(), panesOf(view, canSplit ? viewState_.split() : Split::None)};
    for (Pane& pane : request.panes)
        pane.isCleaned =
            pane.isCleaned && (!viewState_.isPeeking() || viewState_.split() == Split::BeforeAndAfter);
    Recipe& recipe = request.snapshot.recipe;

    // What these pictures do not depend on must not start them again.
    recipe = pictureOnly(recipe);
    recipe.slicePoint.reset();
    if (!dependsOnDepth(request.panes.front().view))
        recipe.z = 0;
    if (!dependsOnDepth(request.panes.front().view) || !canRemoveTwin(recipe))
        recipe.twinRounds = 0;
    return request;
}

void Renderer::ask() {
    isScheduled_ = false;
    const Request request = currentRequest();
    Request last = std::exchange(lastRequest_, request);
    if (last == request)
        return;
    const int number = ++asked_;
    last.snapshot.recipe.z = request.snapshot.recipe.z;
    const bool isDrag = last == request && dragRest_.isActive();
    if (last == request)
        dragRest_.start();
    owesExactPlane_ = isDrag && askForPreview(request, number);
    if (owesExactPlane_)
        return;
    const auto work = [this, request, fetches = fetchesToHost_](Worker::Access& access,
                                                                const Progress& progress) {
        return compute(access, request, fetches, progress);
    };
    tasks_.cancel("sweep");
    if (sweepsDepth(request.panes.front().view)) {
        tasks_.startOnEngine(
            {tr("Sweeping the depth"), tr("Could not compute the picture"), "sweep"}, Tasks::Lane::Live,
            [this, work, number](Worker::Access& access, const Progress& progress) {
                return [this, number, made = work(access, progress)] { receive({number, made}); };
            });
        sweep_ = number;
        return;
    }
    worker_.postNewest([this, work, request, number, isFirst = rendering_.layers.empty(),
                        fetches = fetchesToHost_](Worker::Access& access, const std::stop_token& closing) {
        try {
            // A long list of cleans gives way to a newer request, and the engine keeps what it had done.
            const auto patience = std::chrono::steady_clock::now() + std::chrono::milliseconds(400);
            const auto watch = [&](double fraction) {
                fraction_ = fraction;
                if (number != asked_ && std::chrono::steady_clock::now() > patience)
                    throw Cancelled();
            };
            fraction_ = 0;
            const Progress progress(closing, watch);
            if (isFirst)
                showBeforeCleans(access, request, number, fetches, progress);
            if (showTwinRounds(access, request, number, fetches, progress))
                deliver({number, work(access, progress)});
        } catch (const Cancelled&) {
            return;
        } catch (const DeviceError& error) {
            // The next back end will be asked for the picture.
            if (!access.fallBack(error.what()))
                deliver({number, {}, explain(error)});
        } catch (const std::exception& problem) {
            deliver({number, {}, explain(problem)});
        }
    });
    awaitQuickAnswer();
}

bool Renderer::askForPreview(const Request& request, int number) {
    constexpr double quickMilliseconds = 12;
    constexpr double widestPixel = 1.4; // Of a preview, in the screen's pixels.
    if (rendering_.layers.size() != 1 || request.panes.size() != 1 || !request.panes.front().isCleaned ||
        rendering_.device.isGpu || rendering_.milliseconds < quickMilliseconds)
        return false;
    const View view = request.panes.front().view;
    const Region whole = rendering_.layers.front().picture->region(),
                 seen = sight_.first.grown(2).intersected(whole);
    const auto canPreviewWith = [&](int step) {
        return canPreview(request.snapshot.recipe, view, document_.size(), step);
    };
    int step = 1;
    while (2 * step * sight_.second <= widestPixel && canPreviewWith(2 * step))
        step *= 2;
    if (seen.empty() || rendering_.layers.front().view != view || !canPreviewWith(step) ||
        (step == 1 && 2 * seen.height > whole.height))
        return false;
    worker_.postNewest([=, this, snapshot = request.snapshot](Worker::Access& access,
                                                              const std::stop_token& closing) {
        try {
            const Progress progress(closing);
            Engine& engine = access.engine();
            const auto picture =
                engine.preview(snapshot.load(progress), snapshot.recipe, view, seen, step, progress);
            deliver({.number = number, .preview = {picture, step, bulkOf(view, engine.sample(*picture))}});
        } catch (const std::exception&) {
            return; // The exact plane follows, and will tell the cause.
        }
    });
    return true;
}

/// A GPU has the picture before the slider is repainted. Waiting for it shows both in one refresh of the
/// screen, where the picture would otherwise come a refresh later.
void Renderer::awaitQuickAnswer() {
    constexpr std::chrono::milliseconds patience(3);
    if (rendering_.layers.empty() || rendering_.milliseconds > patience.count() / 2.0)
        return;
    std::unique_lock lock(inboxMutex_);
    if (delivered_.wait_for(lock, patience, [this] { return inbox_.has_value(); })) {
        lock.unlock();
        collect();
    }
}

void Renderer::showBeforeCleans(Worker::Access& access, Request request, int number, bool fetchesToHost,
                                const Progress& progress) {
    constexpr std::size_t mostQuickCleans = 3;
    Recipe& recipe = request.snapshot.recipe;
    if (recipe.cleans.size() <= mostQuickCleans)
        return;
    recipe.cleans.clear();
    recipe.twinRounds = 0;
    Rendering rendering = compute(access, request, fetchesToHost, progress.silent());
    rendering.awaitsCleans = true;
    deliver({number, std::move(rendering), {}, false});
}

bool Renderer::showTwinRounds(Worker::Access& access, Request request, int number, bool fetchesToHost,
                              const Progress& progress) {
    constexpr double millisecondsBetweenPictures = 120;
    Recipe& recipe = request.snapshot.recipe;
    const int all = recipe.twinRounds;
    if (all == 0)
        return true;
    recipe.twinRounds =
        access.engine().twinRoundsHeld(request.snapshot.load(progress.silent()), recipe, progress);
    for (int stride = 1; recipe.twinRounds < all; recipe.twinRounds += stride) {
        const double done = 1.0 * recipe.twinRounds / all;
        Rendering rendering = compute(access, request, fetchesToHost, progress.part(done, done));
        if (rendering.milliseconds < millisecondsBetweenPictures / 2)
            stride *= 4;
        deliver({number, std::move(rendering), {}, false});
        if (number != asked_)
            return false;
    }
    return true;
}

std::optional<Limits> Renderer::uncleanedLimitsOf(Worker::Access& access, const Snapshot& snapshot,
                                                  const Recording& recording, View view,
                                                  const Progress& progress) {
    Snapshot anyDepth = snapshot;
    anyDepth.recipe.z = 0;
    anyDepth.recipe.twinRounds = 0;
    const auto applies = [&](const Clean& clean) { return clean.appliesTo(recording.index); };
    if (std::ranges::none_of(snapshot.recipe.cleans, applies) || sweepsDepth(view) || view == View::Raw ||
        view == View::Phase) {
        uncleanedLimits_.clear();
        return std::nullopt;
    }
    auto& [madeFor, limits] = uncleanedLimits_[view];
    if (madeFor != anyDepth) {
        Recipe plain = anyDepth.recipe;
        plain.z = snapshot.recipe.z;
        plain.cleans.clear();
        Engine& spare = access.spareEngine();
        limits = bulkOf(view, spare.sample(*spare.render(recording, plain, view, progress.silent())));
        madeFor = std::move(anyDepth);
    }
    return limits;
}

Rendering Renderer::compute(Worker::Access& access, const Request& request, bool fetchesToHost,
                            const Progress& progress) {
    Engine& engine = access.engine();
    const Recipe& recipe = request.snapshot.recipe;
    const Recording recording = request.snapshot.load(progress.silent());
    Rendering rendering{.recipe = recipe,
                        .frameIndex = recording.index,
                        .device = engine.device().info(),
                        .frame = recording.frame};
    const auto start = std::chrono::steady_clock::now();
    Layer cleaned;
    for (const Pane& pane : request.panes) {
        if (!cleaned.picture || cleaned.view != pane.view)
            cleaned = {{pane.view}, engine.render(recording, recipe, pane.view, progress)};
        Layer& layer = rendering.layers.emplace_back(Layer{pane, cleaned.picture});
        if (!pane.isCleaned && !recipe.cleans.empty()) {
            Recipe plain = recipe;
            plain.cleans.clear();
            layer.picture = access.spareEngine().render(recording, plain, pane.view, progress);
        }
        if (fetchesToHost)
            layer.picture->hostValues();
        rendering.milliseconds =
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        layer.samples = engine.sample(*cleaned.picture);
        layer.uncleanedLimits = uncleanedLimitsOf(access, request.snapshot, recording, pane.view, progress);
    }
    rendering.findings = engine.findingsOf(recording, recipe, request.panes.back().view);
    rendering.warnings = doubtsOf(rendering.findings);
    return rendering;
}

void Renderer::deliver(Answer answer) {
    const std::scoped_lock lock(inboxMutex_);
    if (!std::exchange(inbox_, std::move(answer)))
        QMetaObject::invokeMethod(this, &Renderer::collect, Qt::QueuedConnection);
    delivered_.notify_one();
}

void Renderer::collect() {
    std::unique_lock lock(inboxMutex_);
    std::optional<Answer> newest = std::exchange(inbox_, std::nullopt);
    lock.unlock();
    if (newest)
        receive(std::move(*newest));
}

void Renderer::receive(Answer answer) {
    if (answer.number < answered_)
        return;
    if (answer.isFinal)
        answered_ = answer.number;
    if (answer.number < firstOfDocument_)
        return;
    if (!preview_.picture)
        firstBulk_ = answer.preview.bulk;
    preview_ = std::move(answer.preview);
    if (preview_.picture)
        return emit previewed();
    // After a failure there is no picture, since the last one would pass for this recipe's.
    notices_.show(
        {"render", Notice::Kind::Failure,
         answer.failure.isEmpty() ? "" : tr("Could not compute the picture: %1").arg(answer.failure)});
    rendering_ = std::move(answer.rendering);
    emit rendered();
}

/// A sweep that was cancelled or failed would leave another view's picture under this one's name.
void Renderer::giveUpAbandonedSweep() {
    if (sweep_ == asked_ && answered_ < asked_ && !tasks_.isRunning("sweep")) {
        viewState_.showPlane();
        refresh();
    }
}

} // namespace hololoupe
