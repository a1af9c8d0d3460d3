#pragma once

#include "core/export/request.h"
#include "core/export/sink.h"
#include "core/film/film_pass.h"

namespace hololoupe {

/// The frame of each picture that a request makes: its frames, or the same one for each plane of its stack.
std::vector<int> framesOfPictures(const ExportRequest& request, Size size);
/// The recipe of the picture with this index. The size is the hologram's.
Recipe recipeOfPicture(const ExportRequest& request, Size size, std::size_t index);

/// Renders all the pictures of a request into a file of values.
void renderValues(Engine& engine, FilmPass& pass, const ExportRequest& request, Size size,
                  ExportSink<Image>& sink, const Progress& progress);

} // namespace hololoupe
