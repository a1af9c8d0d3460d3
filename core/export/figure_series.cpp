#include "core/export/figure_series.h"

#include "core/base/length.h"
#include "core/export/paint_values.h"
#include "core/recipe/depths.h"
#include "core/recipe/scale.h"

namespace hololoupe {
namespace {

bool isModulusBesidePhase(Pane pane, Split split) {
    return split == Split::ModulusAndPhase && pane.view == View::Modulus;
}

ExportRequest requestForPane(ExportRequest request, Pane pane) {
    request.view = pane.view;
    if (isModulusBesidePhase(pane, request.split))
        request.look = request.modulusLook;
    if (!pane.isCleaned)
        request.recipe.cleans.clear();
    return request;
}

std::string captionOf(Pane pane, Split split) {
    if (split == Split::BeforeAndAfter)
        return pane.isCleaned ? "After" : "Before";
    std::string name =
        replacing(pane.view == View::Unwrapped ? "unwrapped phase" : nameOf(pane.view), "-", " ");
    name.front() = static_cast<char>(std::toupper(name.front()));
    return split == Split::None ? "" : name;
}

/// All the stamps of a film have the same unit and decimals, which tell neighbouring frames apart.
std::string timeText(double seconds, double interval) {
    const auto [unit, symbol] = interval >= 3600   ? std::pair(3600.0, "h")
                                : interval >= 60   ? std::pair(60.0, "min")
                                : interval >= 1e-3 ? std::pair(1.0, "s")
                                                   : std::pair(1e-3, "ms");
    const int least = interval > 0 ? static_cast<int>(std::ceil(-std::log10(interval / unit) - 0.01)) : 0;
    const double steps = interval / unit * std::pow(10, std::max(least, 0));
    const int decimals = std::max(least, 0) + (std::abs(steps - std::round(steps)) > 0.01 ? 1 : 0);
    return fmt::format("{:.{}f} {}", seconds / unit, decimals, symbol);
}

} // namespace

FigureSeries::Side::Side(Engine& engine, FilmPass& pass, Pane shown, ExportRequest whole, Size size)
    : pane(shown), request(requestForPane(std::move(whole), shown)), pictures(engine, pass, request, size) {}

FigureSeries::FigureSeries(Engine& engine, FilmPass& pass, ExportRequest request, SourceInfo source)
    : request_(std::move(request)), source_(std::move(source)),
      depths_(evenDepths(request_.recipe, source_.size)) {
    if (!request_.results)
        request_.results = std::make_shared<Results>();
    for (const Pane pane : panesOf(request_.view, request_.split))
        sides_.emplace_back(engine, pass, pane, request_, source_.size);
}

int FigureSeries::surveyCount() const {
    return std::max(sides_.front().pictures.surveyCount(), sides_.back().pictures.surveyCount());
}

void FigureSeries::chooseLooks(ExportRequest& chosen, const Progress& progress) {
    const auto count = static_cast<double>(sides_.size());
    for (int index = 0; index < std::ssize(sides_); ++index)
        sides_[index].look =
            sides_[index].pictures.chooseLook(progress.part(index / count, (index + 1) / count));
    Look &first = sides_.front().look, &last = sides_.back().look;
    if (request_.split == Split::BeforeAndAfter) {
        first.limits = {std::min(first.limits.low, last.limits.low),
                        std::max(first.limits.high, last.limits.high)};
        last = first;
    }
    chosen.look = {request_.deepGrey ? std::nullopt : std::optional(last.map), last.limits};
    chosen.modulusLook =
        request_.split == Split::ModulusAndPhase ? LookChoice{first.map, first.limits} : LookChoice();
}

std::optional<Figure> FigureSeries::render(int index, const Progress& progress) {
    Figure figure{.page = request_.page};
    for (Side& side : sides_) {
        const auto picture =
            side.pictures.render(index, &side == &sides_.back() ? progress : progress.silent());
        if (!picture)
            return std::nullopt;
        figure.panels.push_back(panelOf(side, *picture, index));
    }
    return figure;
}

Panel FigureSeries::panelOf(const Side& side, const Picture& picture, int index) const {
    if (request_.deepGrey)
        return {paintDeepGrey(picture.hostValues(), picture.size(), side.look.limits)};
    const View view = side.pane.view;
    const int frame = request_.frames[request_.overDepth ? 0 : index];
    const double z = request_.overDepth ? depths_[index] : request_.recipe.z;
    return {.picture = paintValues(picture.hostValues(), picture.size(), side.look),
            .corner = {1.0 * picture.region().x, 1.0 * picture.region().y},
            .pitch = request_.scaleBar ? scaleOf(request_.recipe, view, source_.size).pitch() : 0,
            .colourBar = request_.colourBar ? std::optional(side.look) : std::nullopt,
            .view = view,
            .caption = captionOf(side.pane, request_.split),
            .stamp = &side == &sides_.back() ? stampOf(view, frame, z) : "",
            .marks = showsPlaces(view)
                         ? marksOf(request_.annotations, request_.recipe, *request_.results, source_, frame)
                         : std::vector<Mark>()};
}

std::string FigureSeries::stampOf(View view, int frame, double z) const {
    const Recipe& recipe = request_.recipe;
    std::string stamp;
    if (request_.annotations.contains(Annotation::Time)) {
        const std::optional<double> time = source_.timeOf(frame, recipe.frameRate);
        const double duration = source_.timeOf(source_.frames - 1, recipe.frameRate).value_or(0);
        stamp = time ? timeText(*time, duration / std::max(source_.numbers.numberOf(source_.frames - 1), 1))
                     : fmt::format("frame {}", source_.numbers.numberOf(frame));
    }
    if (request_.annotations.contains(Annotation::Depth) && dependsOnDepth(view))
        stamp += fmt::format("{}z = {}", stamp.empty() ? "" : ",  ", depthText(recipe.optics, z));
    return stamp;
}

} // namespace hololoupe
