#include "app/gui/features/film/film_menu.h"

#include "app/gui/widgets/actions.h"

namespace hololoupe {

FilmMenu::FilmMenu(const FilmContext& context, QWidget* window)
    : QMenu(tr("Fil&m"), window), context_(context) {
    Player& player = context.player;
    ObservedDocument& document = context.document;
    play_ = addCommand(*this, {"play", tr("&Play or Pause"), tr("Space")},
                       [&player] { player.setPlaying(!player.isPlaying()); });
    previous_ =
        addCommand(*this, {"previousFrame", tr("P&revious Frame"), tr(",")}, [&player] { player.step(-1); });
    next_ = addCommand(*this, {"nextFrame", tr("&Next Frame"), tr(".")}, [&player] { player.step(1); });
    addCommand(*this, {"firstFrame", tr("&First Frame"), tr("Home")},
               [&] { document.setFrame(player.first()); });
    addCommand(*this, {"lastFrame", tr("&Last Frame"), tr("End")}, [&] { document.setFrame(player.last()); });
    addSeparator();
    addCommand(*this, {"rangeStart", tr("&Start the Range Here"), tr("I")},
               [&] { player.setRange(document.frame(), player.last()); });
    addCommand(*this, {"rangeEnd", tr("&End the Range Here"), tr("O")},
               [&] { player.setRange(std::min(player.first(), document.frame()), document.frame()); });
    addCommand(*this, {"wholeRange", tr("Use &All Frames")},
               [&] { player.setRange(0, document.frameCount()); });
    loop_ = addSwitch(*this, {"loop", tr("L&oop")}, [&player](bool loops) { player.setLooping(loops); });
    addSeparator();
    watch_ = addSwitch(*this,
                       {"watch", tr("&Watch the Folder"), tr("W"),
                        tr("Show each new frame as soon as the camera has written it")},
                       [&player](bool watches) { player.setWatching(watches); });
    watch_->setIconText(tr("Live"));
    connect(&player, &Player::changed, this, &FilmMenu::showState);
    showState();
}

void FilmMenu::showState() {
    const Player& player = context_.player;
    for (QAction* action : actions())
        action->setEnabled(action == watch_ ? player.canWatch() : context_.document.frameCount() > 1);
    play_->setIcon(themedIcon(player.isPlaying() ? "pause" : "play"));
    loop_->setChecked(player.loops());
    watch_->setChecked(player.isWatching());
}

} // namespace hololoupe
