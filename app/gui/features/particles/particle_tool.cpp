#include "app/gui/features/particles/particle_tool.h"

#include <QToolBar>

namespace hololoupe {

Tool::Description ParticleTool::describe() const {
    return {"particles", tr("Particles"), "P",
            tr("Click a ring to select it. Shift+click adds an object that was missed.")};
}

void ParticleTool::addOptions(QToolBar& bar) {
    bar.addActions(buttons_);
}

bool ParticleTool::press(const Pointer& pointer) {
    const Optics& optics = context_.document.recipe().optics;
    const QPoint pixel = pointer.pixel.toPoint();
    if (!optics.known() || !Region::whole(context_.document.size()).contains(pixel.x(), pixel.y()))
        return false;
    if (pointer.modifiers & (Qt::ShiftModifier | Qt::ControlModifier)) {
        addAt(pointer.point(), !(pointer.modifiers & Qt::ControlModifier));
        return true;
    }
    const auto gapTo = [&](const Detection& detection) {
        const Clean disk = diskOf(context_.document.recipe(), context_.document.size(), detection);
        return disk.distanceTo(pointer.point()) - disk.radius - 5;
    };
    const std::span<const Detection> shown = context_.particles.detectionsIn(context_.document.frameNumber());
    const auto nearest = std::ranges::min_element(shown, {}, gapTo);
    const bool hits = nearest != shown.end() && pointer.isNear(std::max(0.0, gapTo(*nearest)));
    context_.particles.select(hits ? &*nearest : nullptr);
    return hits;
}

void ParticleTool::addAt(Point point, bool searches) {
    const auto add = [this, frame = context_.document.frameNumber()](Point centre, double z, double radius) {
        Detection added =
            detectionAt(context_.document.recipe(), context_.document.size(), centre, z, radius);
        added.frame = frame;
        context_.particles.add(added);
    };
    if (!searches)
        return add(point, context_.document.recipe().z, 0);
    // The radius that is found is that of a clean, which leaves a wide rim around its object.
    context_.autofocus.identify(
        point, [add](const FoundObject& found) { add(found.centre, found.focus.z, found.radius / 3); });
}

} // namespace hololoupe
