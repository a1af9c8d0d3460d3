#pragma once

#include "core/export/request.h"

namespace hololoupe {

/// The pictures of one export, rendered on demand: its frames, or the planes of its stack.
class PictureSeries {
public:
    /// It refers to the first three for as long as it lives. The size is the hologram's.
    PictureSeries(Engine& engine, FilmPass& pass, const ExportRequest& request, Size size);

    /// Null for a frame that is skipped.
    std::shared_ptr<const Picture> render(int index, const Progress& progress);

    /// One look that suits all the pictures, so that they neither flicker nor clip.
    Look chooseLook(const Progress& progress);
    /// How many pictures chooseLook() renders.
    int surveyCount() const { return request_.look.limits ? 0 : count_; }

private:
    /// Nothing for a picture with no finite value.
    std::optional<Limits> rangeOf(const Picture& picture);

    Engine& engine_;
    FilmPass& pass_;
    const ExportRequest& request_;
    Recipe recipe_;
    std::vector<double> depths_;
    int count_;
    std::shared_ptr<const Picture> only_; ///< A single picture is rendered once, for its look and its file.
};

} // namespace hololoupe
