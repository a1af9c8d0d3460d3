#include "app/gui/features/particles/particles_panel.h"

#include "app/gui/canvas/overlay.h"
#include "app/gui/features/particles/track_view.h"
#include "core/base/length.h"

#include <QTabWidget>

namespace hololoupe {
namespace {

constexpr double micrometres = 1e6;

} // namespace

ParticlesPanel::ParticlesPanel(const ParticlesContext& context)
    : context_(context), tables_(new QTabWidget), detections_(new NumberTable), tracks_(new NumberTable),
      displacement_(new Plot) {
    detections_->setObjectName("detectionTable");
    tracks_->setObjectName("trackTable");
    tables_->setDocumentMode(true);
    tables_->addTab(detections_, {});
    tables_->addTab(tracks_, {});
    displacement_->setObjectName("displacementPlot");
    displacement_->setMinimumWidth(170);
    displacement_->setPlaceholder(tr("Select a track"));
    auto* view = new TrackView(context);
    addWidget(tables_);
    addWidget(view);
    addWidget(displacement_);
    setSizes({4700, 2700, 2600});

    const Particles& particles = context.particles;
    connect(view, &TrackView::chosen, this, &ParticlesPanel::goTo);
    connect(detections_, &NumberTable::chosen, this,
            [this, &particles](std::size_t item) { goTo(particles.detections().at(item)); });
    connect(tracks_, &NumberTable::chosen, this, [this, &particles](std::size_t item) {
        goTo(*std::ranges::min_element(particles.tracks().at(item).points, {}, [&](const Detection& point) {
            return std::abs(point.frame - context_.document.frameNumber());
        }));
    });
    connect(&particles, &Particles::changed, this, &ParticlesPanel::fillTables);
    connect(&particles, &Particles::selectionChanged, this, &ParticlesPanel::showSelection);
    fillTables();
}

void ParticlesPanel::goTo(const Detection& detection) {
    context_.player.setPlaying(false);
    context_.particles.select(&detection);
    const Optics& optics = context_.document.recipe().optics;
    if (!optics.known() || std::abs(detection.z) > farthestPlane)
        return;
    context_.document.setFrame(
        context_.document.source().numbers.indexOf(detection.frame).value_or(context_.document.frame()));
    context_.editor.goToDepth(roundedDepth(optics, detection.z));
    emit wentTo(toQt(diskOf(context_.document.recipe(), context_.document.size(), detection).centre));
}

void ParticlesPanel::fillTables() {
    const std::vector<Detection>& detections = context_.particles.detections();
    const std::vector<Track>& tracks = context_.particles.tracks();
    const auto length = [&detections](const QString& title, double Detection::*member) {
        return NumberTable::Column{title, 2, [&detections, member](std::size_t item) {
                                       return detections[item].*member * micrometres;
                                   }};
    };
    detections_->setItems(detections.size(),
                          {{tr("Frame"), 0, [&](std::size_t item) { return detections[item].frame; }},
                           length(tr("x (µm)"), &Detection::x),
                           length(tr("y (µm)"), &Detection::y),
                           length(tr("z (µm)"), &Detection::z),
                           length(tr("r (µm)"), &Detection::radius),
                           {tr("Strength"), 1, [&](std::size_t item) { return detections[item].strength; }},
                           {tr("Track"), 0, [&](std::size_t item) {
                                return detections[item].track ? *detections[item].track : std::nan("");
                            }}});
    const double rate = context_.particles.frameRate();
    tracks_->setItems(
        tracks.size(),
        {{tr("Track"), 0, [&](std::size_t item) { return tracks[item].number; }},
         {tr("First frame"), 0, [&](std::size_t item) { return tracks[item].points.front().frame; }},
         {tr("Points"), 0, [&](std::size_t item) { return tracks[item].points.size(); }},
         {rate > 0 ? tr("Speed (µm/s)") : tr("Speed (µm/frame)"), 3, [&tracks, rate](std::size_t item) {
              return tracks[item].speed() * micrometres * (rate > 0 ? rate : 1);
          }}});
    tables_->setTabText(0, tr("Detections (%L1)").arg(detections.size()));
    tables_->setTabText(1, tr("Tracks (%L1)").arg(tracks.size()));
}

void ParticlesPanel::showSelection() {
    const Particles& particles = context_.particles;
    const Detection* selected = particles.selected();
    const Track* track = selected ? particles.trackOf(*selected) : nullptr;
    detections_->showSelected(selected ? std::optional<std::size_t>(selected - particles.detections().data())
                                       : std::nullopt);
    tracks_->showSelected(track ? std::optional<std::size_t>(track - particles.tracks().data())
                                : std::nullopt);
    if (!track)
        return displacement_->setCurve({});
    const double rate = context_.particles.frameRate();
    QPolygonF points({QPointF(0, 0)});
    for (const Track::Displacement& each : track->meanSquaredDisplacement())
        points << QPointF(each.lag / (rate > 0 ? rate : 1), each.meanSquare * micrometres * micrometres);
    displacement_->setCurve(
        {points, rangeAround(points), rate > 0 ? tr("s") : tr("frames"), tr("MSD (µm²)")});
}

} // namespace hololoupe
