// The part of the window for playing a film, and watching a folder.
#pragma once

#include "app/gui/features/film/player.h"
#include "app/gui/state/observed_document.h"

namespace hololoupe {

class Shell;

/// The state that this feature works with.
struct FilmContext {
    ObservedDocument& document;
    Player& player;
};

/// The context must outlive the shell.
void installFilm(Shell& shell, const FilmContext& context);

} // namespace hololoupe
