#include "app/gui/features/particles/particles_overlay.h"

#include "app/paint/drawing.h"
#include "core/export/marks.h"

#include <QPainterPath>

namespace hololoupe {

ParticlesOverlay::ParticlesOverlay(const ParticlesContext& context, QObject* parent)
    : Overlay(parent), context_(context) {
    connect(&context.particles, &Particles::selectionChanged, this, &Overlay::changed);
    connect(&context.viewState, &ViewState::marksChanged, this, &Overlay::changed);
}

void ParticlesOverlay::paint(QPainter& painter, const Backdrop& backdrop) const {

    const Recipe& recipe = context_.document.recipe();
    if (!showsPlaces(backdrop.view) || !context_.viewState.guides().particles || !recipe.optics.known() ||
        !context_.particles.fitPicture())
        return;
    const Particles& particles = context_.particles;
    const Size size = context_.document.size();
    const auto placeOf = [&](const Detection& detection) {
        return backdrop.mapping.toWidget(toQt(diskOf(recipe, size, detection).centre));
    };
    const Detection* selected = particles.selected();
    const int frame = context_.document.source().numbers.numberOf(context_.renderer.rendering().frameIndex);
    painter.setClipRect(backdrop.picture);
    for (const Detection& detection : particles.detectionsIn(frame)) {
        const bool isSelected = &detection == selected;
        QColor colour = isSelected ? markColour : QColor(colourOfTrack(detection.track));
        if (const Track* track = particles.trackOf(detection)) {
            painter.strokePath(openPathOf(trailOf(*track, frame, recipe, size), backdrop.mapping),
                               QPen(colour, 1.5));
        }
        const double radius = diskOf(recipe, size, detection).radius;
        const bool isInPlane = recipe.optics.ringReachIn(recipe.z, detection.z, 0.6) < 2 * radius + 6;
        colour.setAlpha(isInPlane || isSelected ? 255 : 170);
        const double shown = std::max(6.0, (radius + 5) * backdrop.mapping.scale);
        QPainterPath ring;
        ring.addEllipse(placeOf(detection), shown, shown);
        strokeOutlined(painter, ring, QPen(colour, isInPlane || isSelected ? 2 : 1));
    }
}

} // namespace hololoupe
