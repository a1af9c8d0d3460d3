#include "core/export/figure_series.h"

#include "core/base/length.h"
#include "core/export/paint_values.h"
#include "core/recipe/depths.h"
#include "core/recipe/scale.h"

namespace hololoupe {
namespace {

void widenLimits(std::optional<Limits>& limits, const std::optional<Limits>& other) {
    if (other)
        limits =
            limits ? Limits{std::min(limits->low, other->low), std::max(limits->high, other->high)} : other;
}

std::optional<Limits> rangeOf(Engine& engine, const Picture& picture, const ExportRequest& request) {
    if (showsColours(request))
        return bulkOf(request.view, engine.sample(picture));
    // Sixteen bits are for measuring, so every value is looked at, and none is clipped.
    std::optional<Limits> range;
    for (const float value : picture.hostValues())
        if (std::isfinite(value))
            widenLimits(range, Limits{value, value});
    return range;
}

Look lookFor(const ExportRequest& request, std::optional<Limits> range) {
    if (showsColours(request))
        return resolveLook(request.look, request.view,
                           range && !request.look.limits ? std::vector{range->low, range->high}
                                                         : std::vector<float>());
    if (range && range->low == range->high)
        range->high += std::max(1.0f, std::abs(range->low));
    return {.limits = request.look.limits.value_or(range.value_or(Limits()))};
}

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

FigureSeries::FigureSeries(Engine& engine, FilmPass& pass, ExportRequest request, SourceInfo source)
    : pass_(pass), request_(std::move(request)), source_(std::move(source)),
      depths_(evenDepths(request_.recipe, source_.size)), frames_(framesOfPictures(request_, source_.size)),
      lanes_(engine, request_.frames.size(), source_.size) {
    if (!request_.results)
        request_.results = std::make_shared<Results>();
    for (const Pane pane : panesOf(request_.view, request_.split))
        sides_.push_back({pane, requestForPane(request_, pane)});
}

bool FigureSeries::needsSurvey() const {
    return std::ranges::any_of(sides_, [](const Side& side) { return !side.request.look.limits; });
}

FigureSeries::Pictures FigureSeries::picturesOf(Engine& engine, const Recording& recording, std::size_t index,
                                                const Progress& progress) const {
    Pictures pictures;
    for (const Side& side : sides_)
        pictures.push_back(engine.render(recording, recipeOfPicture(side.request, source_.size, index),
                                         side.pane.view,
                                         &side == &sides_.back() ? progress : progress.silent()));
    return pictures;
}

std::vector<std::optional<Limits>> FigureSeries::survey(const Progress& progress) {
    // A GPU renders a picture again more quickly than memory for it can be had.
    const std::size_t mostKeptPixels = lanes_.lead().device().info().isGpu ? 1 : std::size_t{64} << 20;
    std::vector<std::optional<Limits>> all(sides_.size());
    if (!needsSurvey())
        return all;
    const auto look = [&](std::size_t index, Engine& engine, const Recording& recording,
                          const Progress& ofFigure) {
        const Pictures pictures = picturesOf(engine, recording, index, ofFigure);
        std::vector<std::optional<Limits>> ranges(sides_.size());
        for (std::size_t side = 0; side < sides_.size(); ++side)
            ranges[side] = rangeOf(engine, *pictures[side], sides_[side].request);
        return [=, this, &all] {
            for (std::size_t side = 0; side < sides_.size(); ++side)
                widenLimits(all[side], ranges[side]);
            if (index == kept_.size() &&
                index * pictures.size() * pictures.front()->size().area() < mostKeptPixels)
                kept_.push_back(pictures);
        };
    };
    pass_.share(lanes_, frames_, sides_.back().pane.view, look, progress);
    return all;
}

void FigureSeries::chooseLooks(ExportRequest& chosen, const Progress& progress) {
    const std::vector<std::optional<Limits>> ranges = survey(progress);
    for (std::size_t side = 0; side < sides_.size(); ++side)
        sides_[side].look = lookFor(sides_[side].request, ranges[side]);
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

void FigureSeries::render(int first, int end, const std::function<void(Figure)>& onFigure,
                          const Conveyor::Finish& onGap, const Progress& progress) {
    const double count = std::max(end - first, 1);
    int next = first;
    for (; next < end && next < std::ssize(kept_); ++next) {
        progress.report((next - first) / count);
        onFigure(figureOf(std::exchange(kept_[next], {}), next));
    }
    kept_.clear();
    const auto make = [&](std::size_t place, Engine& engine, const Recording& recording,
                          const Progress& ofFigure) {
        const int index = next + static_cast<int>(place);
        return [&onFigure, figure = figureOf(picturesOf(engine, recording, index, ofFigure),
                                             index)]() mutable { onFigure(std::move(figure)); };
    };
    pass_.share(lanes_, std::span(frames_).subspan(next, end - next), sides_.back().pane.view, make,
                progress.part((next - first) / count, 1), onGap);
}

Figure FigureSeries::figureOf(const Pictures& pictures, int index) const {
    Figure figure{.page = request_.page};
    for (std::size_t side = 0; side < sides_.size(); ++side)
        figure.panels.push_back(panelOf(sides_[side], *pictures[side], index));
    return figure;
}

Panel FigureSeries::panelOf(const Side& side, const Picture& picture, int index) const {
    if (request_.deepGrey)
        return {paintDeepGrey(picture.hostValues(), picture.size(), side.look.limits)};
    const View view = side.pane.view;
    const int frame = frames_[index];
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
