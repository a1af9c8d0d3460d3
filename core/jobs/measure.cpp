#include "core/jobs/measure.h"

namespace hololoupe {
namespace {

void appendWithFrame(Table& all, const Table& part, int frame) {
    Table numbered{{"frame", "", Column::Numbers(part.rowCount(), frame), Column::Notation::Exact}};
    for (const Column& column : part.columns())
        numbered.add(column);
    all.append(numbered);
}

} // namespace

void validate(const MeasureRequest& request) {
    if (!request.regions.empty() && !request.lines.empty())
        throw Error("regions and lines both say what to measure: give only one of them");
    if (!showsPlaces(request.view) || request.view == View::Field)
        throw Error("the view {} cannot be measured", nameOf(request.view));
}

Table measurePicture(const Measured& measured, const MeasureRequest& request) {
    Table table;
    for (const Region& region : request.regions)
        table.append(statisticsTable(measured, region));
    for (const Line& line : request.lines)
        table.append(profileTable(measured, line.from, line.to));
    return table;
}

Measurements measureFrames(Engine& engine, const Subject& subject, MeasureRequest request,
                           const Progress& progress) {
    validate(request);
    const SourceInfo source = subject.loader.info();
    const Region shown = pictureRegionOf(subject.recipe, request.view, source.size);
    if (request.regions.empty() && request.lines.empty())
        request.regions = {shown};
    for (const Region& region : request.regions) {
        if (region.empty())
            throw Error("a region of {} x {} pixels holds nothing to measure", region.width, region.height);
        if (region.intersected(shown).empty())
            throw RegionOutside("the region lies outside the picture");
    }
    for (const Line& line : request.lines)
        for (const Point end : {line.from, line.to})
            if (!(end.x >= shown.x - 0.5 && end.x <= shown.x + shown.width - 0.5 && end.y >= shown.y - 0.5 &&
                  end.y <= shown.y + shown.height - 0.5))
                throw Error("the line's end ({}, {}) lies outside the picture of {} x {} pixels", end.x,
                            end.y, shown.width, shown.height);

    FilmPass pass(subject.loader, subject.recipe, subject.frames, subject.badFrames);
    Table table;
    for (std::size_t index = 0; index < subject.frames.size(); ++index) {
        progress.report(static_cast<double>(index) / static_cast<double>(subject.frames.size()));
        const std::optional<Recording> recording = pass.load(subject.frames[index], progress.silent());
        if (!recording)
            continue;
        const auto picture = engine.render(*recording, subject.recipe, request.view, progress.silent());
        pass.noteFindings(engine, *recording, request.view);
        appendWithFrame(table, measurePicture({*picture, request.view, subject.recipe, source.size}, request),
                        source.numbers.numberOf(subject.frames[index]));
    }
    return {{pass.finish(), pass.findings()}, std::move(table)};
}

} // namespace hololoupe
