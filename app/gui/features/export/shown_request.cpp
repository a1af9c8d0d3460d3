#include "app/gui/features/export/shown_request.h"

#include "app/gui/state/qt_text.h"
#include "app/paint/page.h"
#include "app/paint/qt_painter.h"
#include "core/jobs/render.h"

namespace hololoupe {

std::set<Annotation> annotationsAtHand(const ExportContext& context) {
    const Recipe& recipe = context.document.recipe();
    const Results& results = context.document.results();
    const auto fits = [&](const Recipe& madeWith) {
        return standingOf(madeWith, recipe) != Standing::Misplaced;
    };
    const bool hasObjects = !results.objects.objects.empty() && fits(results.objects.madeWith);
    std::set<Annotation> atHand;
    for (const auto& [annotation, isThere] :
         {std::pair{Annotation::Regions, !recipe.regions.empty()},
          {Annotation::Objects, hasObjects},
          {Annotation::Tracks,
           !results.particles.table().detections.empty() && fits(results.particles.madeWith)},
          {Annotation::Cleans, !recipe.cleans.empty()},
          {Annotation::Labels, hasObjects || !recipe.regions.empty()},
          {Annotation::Time, context.document.frameCount() > 1},
          {Annotation::Depth, recipe.optics.canPropagate()}})
        if (isThere)
            atHand.insert(annotation);
    return atHand;
}

ExportRequest requestForShown(const ExportContext& context) {
    const std::vector<Layer>& layers = context.renderer.rendering().layers;
    const View view = layers.empty() ? context.renderer.shownView() : layers.back().view;
    const Guides& guides = context.viewState.guides();
    ExportRequest request{
        .recipe = context.document.recipe(),
        .view = view,
        .frames = {context.document.frame()},
        .look = layers.empty() ? context.viewState.lookOf(view) : context.renderer.choiceFor(layers.back()),
        .scaleBar = guides.scaleBar && showsPlaces(view) &&
                    scaleOf(context.document.recipe(), view, context.document.size()).pitch() > 0,
        .colourBar = guides.colourBar,
        .annotations = annotationsAtHand(context),
        .results = context.document.work().results,
        .split = layers.size() > 1 ? context.viewState.split() : Split::None,
        .painter = &qtPainter()};
    if (request.split == Split::ModulusAndPhase)
        request.modulusLook = context.renderer.choiceFor(layers.front());
    for (const auto& [annotation, isShown] : {std::pair{Annotation::Regions, guides.regions},
                                              {Annotation::Objects, guides.objects},
                                              {Annotation::Tracks, guides.particles},
                                              {Annotation::Cleans, guides.cleanMarkers},
                                              {Annotation::Time, false},
                                              {Annotation::Depth, false}})
        if (!isShown)
            request.annotations.erase(annotation);
    return request;
}

QString suggestedName(const ExportRequest& request) {
    return stemOf(request.recipe.input) + "-" +
           QString::fromStdString(request.split == Split::None ? nameOf(request.view)
                                                               : nameOf(request.split));
}

void paintFigure(const ExportContext& context, const Tasks::Label& label, ExportRequest request,
                 std::function<void(const QImage&)> use) {
    request.file = "figure.png";
    request.frameRate = 0;
    request.deepGrey = false;
    context.tasks.startOnEngine(
        label, Tasks::Lane::Live,
        [request, use = std::move(use), loader = context.document.loader()](
            Worker::Access& access, const Progress& progress) -> Tasks::Finish {
            const Figure figure = renderFigure(access.engine(), *loader, request, progress);
            return [use, image = toQImage(figure.isBare() ? figure.panels.front().picture
                                                          : qtPainter().paint(figure))] { use(image); };
        });
}

} // namespace hololoupe
