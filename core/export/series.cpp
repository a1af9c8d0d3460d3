#include "core/export/series.h"

#include "core/recipe/depths.h"

#include <cmath>

namespace hololoupe {
namespace {

void widenLimits(std::optional<Limits>& limits, Limits other) {
    limits = limits ? Limits{std::min(limits->low, other.low), std::max(limits->high, other.high)} : other;
}

} // namespace

PictureSeries::PictureSeries(Engine& engine, FilmPass& pass, const ExportRequest& request, Size size)
    : engine_(engine), pass_(pass), request_(request), recipe_(request.recipe),
      depths_(evenDepths(recipe_, size)), count_(pictureCountOf(request, size)) {}

std::shared_ptr<const Picture> PictureSeries::render(int index, const Progress& progress) {
    progress.report(0);
    if (only_)
        return only_;
    if (request_.overDepth)
        recipe_.z = depths_[index];
    const bool sweeps = sweepsDepth(request_.view); // Then that is the slow step, rather than the background.
    const std::optional<Recording> recording =
        pass_.load(request_.frames[request_.overDepth ? 0 : index], sweeps ? progress.silent() : progress);
    if (!recording)
        return nullptr;
    auto picture = engine_.render(*recording, recipe_, request_.view, sweeps ? progress : progress.silent());
    pass_.noteFindings(engine_, *recording, request_.view);
    if (count_ == 1)
        only_ = picture;
    return picture;
}

Look PictureSeries::chooseLook(const Progress& progress) {
    std::optional<Limits> all;
    for (int index = 0; index < surveyCount(); ++index)
        if (const auto picture = render(index, progress.part(1.0 * index / count_, (index + 1.0) / count_)))
            if (const std::optional<Limits> range = rangeOf(*picture))
                widenLimits(all, *range);
    if (showsColours(request_))
        return resolveLook(request_.look, request_.view,
                           all ? std::vector{all->low, all->high} : std::vector<float>());
    if (all && all->low == all->high)
        all->high += std::max(1.0f, std::abs(all->low));
    return {.limits = request_.look.limits.value_or(all.value_or(Limits()))};
}

std::optional<Limits> PictureSeries::rangeOf(const Picture& picture) {
    if (showsColours(request_))
        return bulkOf(request_.view, engine_.sample(picture));
    // Sixteen bits are for measuring, so every value is looked at, and none is clipped.
    std::optional<Limits> range;
    for (const float value : picture.hostValues())
        if (std::isfinite(value))
            widenLimits(range, {value, value});
    return range;
}

} // namespace hololoupe
