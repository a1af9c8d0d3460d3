#include "app/gui/shell/viewing_keeper.h"

#include "core/engine/engine.h"

namespace hololoupe {

ViewingKeeper::ViewingKeeper(ObservedDocument& document, ViewState& viewState, Player& player,
                             Viewport& viewport)
    : document_(document), viewState_(viewState), player_(player), viewport_(viewport) {
    connect(&document, &ObservedDocument::changed, this, &ViewingKeeper::keep);
    connect(&viewState, &ViewState::contentChanged, this, &ViewingKeeper::keep);
    connect(&viewState, &ViewState::lookChanged, this, &ViewingKeeper::keep);
    connect(&player, &Player::changed, this, &ViewingKeeper::keep);
    connect(&viewport, &Viewport::changed, this, &ViewingKeeper::keep);
}

void ViewingKeeper::keep() {
    Viewing now{.view = viewState_.view(),
                .split = viewState_.split(),
                .looks = viewState_.looks(),
                .frame = document_.frame(),
                .firstFrame = player_.first(),
                .playRate = player_.chosenRate()};
    std::erase_if(now.looks, [](const auto& entry) { return entry.second == LookChoice(); });
    if (player_.last() < document_.frameCount() - 1)
        now.lastFrame = player_.last();
    if (!viewport_.isFitting()) {
        now.zoom = viewport_.zoom();
        now.middle = {viewport_.middle().x(), viewport_.middle().y()};
    }
    document_.setViewing(std::move(now));
}

void ViewingKeeper::restore(const Viewing& viewing) {
    viewState_.setView(viewing.view == View::Field || isSlice(viewing.view) ? View::Modulus : viewing.view);
    viewState_.setSplit(viewing.split);
    viewState_.setLooks(viewing.looks);
    player_.setRange(viewing.firstFrame, viewing.lastFrame.value_or(document_.frameCount()));
    if (viewing.playRate)
        player_.setRate(std::clamp(*viewing.playRate, Player::slowest, Player::fastest));
    viewport_.setImage(pictureRegionOf(document_.recipe(), viewState_.view(), document_.size()));
    viewport_.fit();
    if (viewing.zoom) {
        viewport_.setZoom(*viewing.zoom);
        viewport_.centreOn({viewing.middle.x, viewing.middle.y});
    }
}

} // namespace hololoupe
