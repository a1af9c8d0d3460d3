#include "app/gui/features/film/feature.h"

#include "app/gui/features/film/film_menu.h"
#include "app/gui/features/film/timeline.h"
#include "app/gui/features/shell.h"

namespace hololoupe {

void installFilm(Shell& shell, const FilmContext& context) {
    auto* menu = new FilmMenu(context, shell.owner());
    shell.addMenu(menu);
    QObject::connect(&context.player, &Player::changed, menu, [menu, &context] {
        menu->menuAction()->setVisible(context.document.frameCount() > 1 || context.player.canWatch());
    });
    shell.addBar(new Timeline(context, menu->transportActions(), menu->modeActions()));
}

} // namespace hololoupe
