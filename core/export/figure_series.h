#pragma once

#include "core/export/figure.h"
#include "core/export/series.h"

namespace hololoupe {

/// The figures of one export: of its frames, or of the planes of its stack.
class FigureSeries {
public:
    /// It refers to the engine and the pass for as long as it lives.
    FigureSeries(Engine& engine, FilmPass& pass, ExportRequest request, SourceInfo source);

    /// Call it first. It gives each pane one look that suits all the figures, so that they neither flicker
    /// nor clip, and writes those looks into `chosen`.
    void chooseLooks(ExportRequest& chosen, const Progress& progress);
    /// True if that takes a pass through all the figures.
    bool needsSurvey() const;

    /// Hands over the figures from `first` to just before `end`, in their order. `onGap` stands for one whose
    /// frame is skipped.
    void render(int first, int end, const std::function<void(Figure)>& onFigure,
                const Conveyor::Finish& onGap, const Progress& progress);

private:
    struct Side {
        Pane pane;
        ExportRequest request;
        Look look;
    };
    /// One for each side.
    using Pictures = std::vector<std::shared_ptr<const Picture>>;

    Pictures picturesOf(Engine& engine, const Recording& recording, std::size_t index,
                        const Progress& progress) const;
    /// The values that each side spans over all the figures, or nothing for a side without a finite one.
    std::vector<std::optional<Limits>> survey(const Progress& progress);
    Figure figureOf(const Pictures& pictures, int index) const;
    Panel panelOf(const Side& side, const Picture& picture, int index) const;
    std::string stampOf(View view, int frame, double z) const;

    FilmPass& pass_;
    ExportRequest request_;
    SourceInfo source_;
    std::vector<double> depths_;
    std::vector<int> frames_; ///< Of each figure.
    std::vector<Side> sides_;
    Lanes lanes_;
    std::vector<Pictures>
        kept_; ///< The survey keeps its first ones, which spares a short film a second pass.
};

} // namespace hololoupe
