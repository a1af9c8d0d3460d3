#pragma once

#include "core/export/series.h"

#include <deque>

namespace hololoupe {

/// The figures of one export, rendered on demand.
class FigureSeries {
public:
    /// It refers to the engine and the pass for as long as it lives.
    FigureSeries(Engine& engine, FilmPass& pass, ExportRequest request, SourceInfo source);
    FigureSeries(const FigureSeries&) = delete;
    FigureSeries& operator=(const FigureSeries&) = delete;

    /// Call it first. It gives each pane one look for all the figures, and writes those into `chosen`.
    void chooseLooks(ExportRequest& chosen, const Progress& progress);
    /// How many figures chooseLooks() renders.
    int surveyCount() const;

    /// There is nothing for a frame that is skipped.
    std::optional<Figure> render(int index, const Progress& progress);

private:
    struct Side {
        Side(Engine& engine, FilmPass& pass, Pane shown, ExportRequest whole, Size size);

        Pane pane;
        ExportRequest request;
        PictureSeries pictures;
        Look look;
    };

    Panel panelOf(const Side& side, const Picture& picture, int index) const;
    std::string stampOf(View view, int frame, double z) const;

    ExportRequest request_;
    SourceInfo source_;
    std::vector<double> depths_;
    std::deque<Side> sides_;
};

} // namespace hololoupe
