#include "app/gui/features/particles/particles_panel.h"

#include "app/gui/canvas/overlay.h"
#include "app/gui/features/particles/track_view.h"
#include "core/analysis/tracks/track_tables.h"
#include "core/base/length.h"

#include <QSplitter>
#include <QTabWidget>
#include <QVBoxLayout>

namespace hololoupe {
namespace {

constexpr double micrometres = 1e6;

} // namespace

ParticlesPanel::ParticlesPanel(const ParticlesContext& context)
    : HintedPanel(tr("Press Ctrl+L to locate the particles in this frame, or Ctrl+Shift+L to track them "
                     "through a film.")),
      context_(context), tables_(new QTabWidget), plots_(new QTabWidget), detections_(new NumberTable),
      tracks_(new NumberTable), population_(new NumberTable),
      counted_(new ColumnChoice("motilityColumn", {"swim_speed"})), histogram_(new Plot),
      displacement_(new Plot) {
    setProperty("wantedHeight", 15 * fontMetrics().height());
    detections_->setObjectName("detectionTable");
    tracks_->setObjectName("trackTable");
    population_->setObjectName("populationTable");
    tables_->setDocumentMode(true);
    tables_->addTab(detections_, {});
    tables_->addTab(tracks_, {});
    tables_->addTab(population_, tr("Population"));
    histogram_->setObjectName("motilityHistogram");
    histogram_->setPlaceholder(tr("The tracks are too short for this."));
    displacement_->setObjectName("displacementPlot");
    displacement_->setMinimumWidth(220);
    displacement_->setPlaceholder(tr("Select a track"));
    context.exporter.serve(*histogram_, "histogram", ResultTable::Tracks);
    context.exporter.serve(*displacement_, "msd", ResultTable::Displacements);
    auto* counts = new QWidget;
    auto* column = new QVBoxLayout(counts);
    column->setContentsMargins(0, 2, 0, 0);
    column->setSpacing(2);
    column->addWidget(counted_);
    column->addWidget(histogram_, 1);
    plots_->setDocumentMode(true);
    plots_->addTab(counts, tr("Histogram"));
    plots_->addTab(displacement_, tr("Selected track"));
    auto* view = new TrackView(context);
    auto* parts = new QSplitter;
    for (QWidget* part : std::initializer_list<QWidget*>{tables_, view, plots_})
        parts->addWidget(part);
    parts->setSizes({4600, 2200, 3200});
    addWidget(parts);

    const Particles& particles = context.particles;
    connect(view, &TrackView::chosen, this, &ParticlesPanel::goTo);
    connect(detections_, &NumberTable::chosen, this,
            [this, &particles](std::size_t item) { goTo(particles.detections().at(item)); });
    connect(tracks_, &NumberTable::chosen, this, [this, &particles](std::size_t item) {
        goTo(*std::ranges::min_element(particles.tracks().at(item).points, {}, [&](const Detection& point) {
            return std::abs(point.frame - context_.document.frameNumber());
        }));
    });
    connect(counted_, &QComboBox::currentIndexChanged, this, &ParticlesPanel::showHistogram);
    connect(&particles, &Particles::changed, this, &ParticlesPanel::fillDetections);
    connect(&particles, &Particles::motilityChanged, this, &ParticlesPanel::fillMotility);
    connect(&particles, &Particles::selectionChanged, this, &ParticlesPanel::showSelection);
    fillDetections();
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

void ParticlesPanel::fillDetections() {
    // The detections are looked up anew for each cell, since a save may have moved them.
    const Particles& particles = context_.particles;
    const auto column = [&particles](const QString& title, int decimals, auto valueOf) {
        return NumberTable::Column{title, decimals, [&particles, valueOf](std::size_t item) {
                                       return item < particles.detections().size()
                                                  ? valueOf(particles.detections()[item])
                                                  : std::nan("");
                                   }};
    };
    const auto length = [&](const QString& title, double Detection::*member) {
        return column(title, 2, [member](const Detection& each) { return each.*member * micrometres; });
    };
    detections_->setItems(particles.detections().size(),
                          {column(tr("Frame"), 0, [](const Detection& each) { return each.frame; }),
                           length(tr("x (µm)"), &Detection::x), length(tr("y (µm)"), &Detection::y),
                           length(tr("z (µm)"), &Detection::z), length(tr("r (µm)"), &Detection::radius),
                           column(tr("Strength"), 1, [](const Detection& each) { return each.strength; }),
                           column(tr("Track"), 0, [](const Detection& each) {
                               return each.track ? *each.track : std::nan("");
                           })});
    tables_->setTabText(0, tr("Detections (%L1)").arg(particles.detections().size()));
    tables_->setTabText(1, tr("Tracks (%L1)").arg(particles.tracks().size()));
    setFilled(!particles.detections().empty());
}

void ParticlesPanel::fillMotility() {
    const Table& motility = context_.particles.motility();
    tracks_->setColumns(motility.columns());
    std::vector<Column> population =
        motility.isEmpty() ? std::vector<Column>() : populationTable(motility).columns();
    if (!population.empty())
        for (std::string& quantity : std::get<Column::Texts>(population.front().cells))
            quantity = quantity == "swims" ? tr("Share that swims").toStdString()
                                           : titleOf(Column{quantity}).toStdString();
    population_->setColumns(population);
    const auto counted =
        motility.isEmpty() ? 0 : std::ranges::count_if(motility["swims"].numbers(), [](double swims) {
            return !std::isnan(swims);
        });
    tables_->setTabText(tables_->indexOf(population_), std::cmp_less(counted, motility.rowCount())
                                                           ? tr("Population (%L1 long enough)").arg(counted)
                                                           : tr("Population"));
    counted_->offer(motility, {"track", "swims"});
    showHistogram();
    showSelection();
}

void ParticlesPanel::showHistogram() {
    const Column* values = counted_->columnIn(context_.particles.motility());
    histogram_->setChart(values ? histogramOf(*values, tr("Tracks")) : Chart());
}

void ParticlesPanel::showSelection() {
    const Particles& particles = context_.particles;
    const Detection* selected = particles.selected();
    const Track* track = selected ? particles.trackOf(*selected) : nullptr;
    detections_->showSelected(selected ? std::optional<std::size_t>(selected - particles.detections().data())
                                       : std::nullopt);
    tracks_->showSelected(track && !particles.motility().isEmpty()
                              ? std::optional<std::size_t>(track - particles.tracks().data())
                              : std::nullopt);
    if (!track)
        return displacement_->setChart({});
    const double rate = context_.document.frameRate();
    QPolygonF points({QPointF(0, 0)});
    for (const Track::Displacement& each : track->meanSquaredDisplacement())
        points << QPointF(each.lag / (rate > 0 ? rate : 1), each.meanSquare * micrometres * micrometres);
    displacement_->setChart(
        {{{points}}, rangeAround(points), rate > 0 ? tr("Lag (s)") : tr("Lag (frames)"), tr("MSD (µm²)")});
}

} // namespace hololoupe
