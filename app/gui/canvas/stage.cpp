#include "app/gui/canvas/stage.h"

#include <QHBoxLayout>

namespace hololoupe {

Stage::Stage(const CanvasContext& context, DisplayPath best, QWidget* parent)
    : QWidget(parent), context_(context), canvases_{new Canvas(context.viewport, best, this),
                                                    new Canvas(context.viewport, best, this)} {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    for (int pane = 0; pane < 2; ++pane) {
        layout->addWidget(canvases_[pane], 1);
        connectCanvas(pane);
    }
    canvases_[1]->hide();
    setFocusProxy(canvases_[0]);

    connect(&context.renderer, &Renderer::rendered, this, &Stage::present);
    connect(&context.renderer, &Renderer::previewed, this, &Stage::present);
    connect(&context.viewport, &Viewport::changed, this,
            [this] { context_.renderer.setSight(viewport().regionInView(), viewport().zoom()); });
    connect(&context.viewState, &ViewState::lookChanged, this, &Stage::present);
    connect(&context.viewState, &ViewState::contentChanged, this, &Stage::present);
}

void Stage::connectCanvas(int pane) {
    const Canvas* each = canvases_[pane];
    connect(each, &Canvas::pointerChanged, this, &Stage::probeChanged);
    connect(each, &Canvas::depthScrolled, this, &Stage::depthScrolled);
    connect(each, &Canvas::pressed, this, [this, pane] { context_.viewState.setActivePane(pane); });
    connect(each, &Canvas::menuWanted, this, &Stage::menuWanted);
    connect(each, &Canvas::doubleClicked, this, &Stage::doubleClicked);
    connect(each, &Canvas::pathChanged, this, [this] {
        context_.renderer.setFetchesToHost(path() != DisplayPath::Interop);
        emit pathChanged();
    });
    connect(each, &Canvas::displayFailed, this, [this](const QString& cause) {
        context_.notices.show({"display-failed", Notice::Kind::Warning,
                               tr("Drawing without OpenGL from now on: %1").arg(cause)});
    });
}

void Stage::setTool(Tool& tool) {
    for (Canvas* each : canvases_)
        each->setTool(tool);
}

void Stage::addOverlay(Overlay* overlay) {
    for (Canvas* each : canvases_)
        each->addOverlay(*overlay);
}

std::optional<Pointer> Stage::pointer() const {
    return canvas(0).pointer() ? canvas(0).pointer() : canvas(1).pointer();
}

std::optional<Probe> Stage::probe() const {
    const std::vector<Layer>& layers = context_.renderer.rendering().layers;
    const std::size_t pane = canvas(0).pointer() ? 0 : 1;
    const std::optional<Pointer> mouse = pointer();
    if (pane >= layers.size() || !mouse || context_.renderer.preview().picture)
        return std::nullopt;
    const Layer& layer = layers[pane];
    const QPoint pixel = mouse->pixel.toPoint();
    if (!layer.picture->region().contains(pixel.x(), pixel.y()))
        return std::nullopt;
    try {
        return Probe{pixel, layer.view, layer.picture->valueAt(pixel.x(), pixel.y())};
    } catch (const DeviceError&) {
        return std::nullopt; // The next picture will fail too, and tell why.
    }
}

QString Stage::captionOf(const Layer& layer) const {
    const std::vector<Layer>& layers = context_.renderer.rendering().layers;
    if (sweepsDepth(context_.renderer.shownView()) && layer.view != context_.renderer.shownView())
        return tr("%1, until the sweep is done").arg(titleOf(layer.view));
    if (context_.renderer.rendering().awaitsCleans)
        return tr("The cleans are still to come");
    const Recipe& recipe = context_.document.recipe();
    if (const int rounds = context_.renderer.rendering().recipe.twinRounds;
        dependsOnDepth(layer.view) && canRemoveTwin(recipe) && rounds < recipe.twinRounds)
        return tr("Removing the twin: round %1 of %2").arg(rounds).arg(recipe.twinRounds);
    if (!layer.isCleaned)
        return tr("Before the cleans");
    if (std::ranges::any_of(recipe.cleans, [&](const Clean& clean) {
            return clean.isAlone && clean.appliesTo(context_.document.frame());
        }))
        return tr("Shown alone");
    if (layers.size() == 1)
        return {};
    return layers.front().isCleaned ? titleOf(layer.view) : tr("After");
}

void Stage::present() {
    const std::vector<Layer>& layers = context_.renderer.rendering().layers;
    canvases_[1]->setVisible(layers.size() > 1);
    if (!layers.empty())
        viewport().setImage(layers.front().picture->region());
    for (std::size_t pane = 0; pane < canvases_.size(); ++pane) {
        if (pane < layers.size())
            canvases_[pane]->present(layers[pane].picture, layers[pane].view,
                                     context_.renderer.lookOf(layers[pane]), captionOf(layers[pane]),
                                     context_.renderer.preview());
        else
            canvases_[pane]->present(nullptr, View::Hologram, {}, {});
    }
    emit probeChanged();
}

} // namespace hololoupe
