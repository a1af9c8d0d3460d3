#include "app/gui/features/export/export_dialog.h"

#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/save_dialog.h"
#include "app/gui/widgets/section.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

#include "app/paint/qt_painter.h"
#include "core/formats/registry.h"
#include "core/jobs/render.h"

namespace hololoupe {
namespace {

constexpr const char* previewGroup = "export-preview";

/// An engine of its own leaves the picture live, however long this takes.
void startExport(const ExportContext& context, const std::shared_ptr<RecordingLoader>& loader,
                 const ExportRequest& request) {
    const auto work = [&context, loader, request,
                       backend = context.backend](const Progress& progress) -> Tasks::Finish {
        Engine engine(openDevice(backend));
        try {
            return [&context, file = request.file,
                    warnings = exportView(engine, *loader, request, progress).warnings] {
                context.notices.succeed(ExportDialog::tr("Exported %1").arg(toText(file)));
                context.notices.showWarnings("export", warnings);
            };
        } catch (const UnreadableFrames& problem) {
            ExportRequest skipping = request;
            skipping.badFrames = BadFrames::Skip;
            return [&context, loader, skipping, cause = explain(problem)] {
                context.notices.show(
                    {"failure", Notice::Kind::Failure, ExportDialog::tr("Could not export: %1").arg(cause),
                     ExportDialog::tr("Skip those frames"),
                     [&context, loader, skipping] { startExport(context, loader, skipping); }});
            };
        }
    };
    context.tasks.start({ExportDialog::tr("Exporting %1").arg(toText(request.file.filename())),
                         ExportDialog::tr("Could not export"),
                         {},
                         true},
                        work);
}

QStringList endingsOf(const ExportFormat& format) {
    QStringList endings;
    for (const std::string& extension : format.extensions)
        endings << QString::fromStdString(extension);
    return endings;
}

} // namespace

ExportDialog::ExportDialog(const ExportContext& context, QWidget* parent)
    : QDialog(parent), context_(context), form_(new Form(nullptr)), view_(new QComboBox),
      extent_(new QComboBox), format_(new QComboBox), planes_(new QSpinBox),
      partInView_(new QCheckBox(tr("Only the part in view"))), page_(new PageFields(true)),
      preview_(new ExportPreview), rate_(new QDoubleSpinBox), bars_(new QWidget), summary_(faintLabel()) {
    setWindowTitle(tr("Export"));
    setAttribute(Qt::WA_DeleteOnClose);
    const Recipe& recipe = context.document.recipe();
    for (std::size_t index = 0; index < namesOf<View>.size(); ++index)
        if (const auto view = static_cast<View>(index); canShow(recipe, view))
            view_->addItem(titleOf(view), static_cast<int>(view));
    view_->setCurrentIndex(view_->findData(static_cast<int>(requestForShown(context).view)));
    view_->setMaxVisibleItems(view_->count());
    const auto [from, to] = context.document.depthRange();
    const bool isFilm = context.document.frameCount() > 1;
    extent_->addItem(isFilm ? tr("Frame %1").arg(context.document.frame())
                            : tr("The plane at %1").arg(depthLabel(recipe.optics, recipe.z)));
    extent_->addItem(
        tr("A stack from %1 to %2").arg(depthLabel(recipe.optics, from), depthLabel(recipe.optics, to)));
    if (isFilm)
        extent_->addItem(tr("Frames %1 to %2").arg(context.player.first()).arg(context.player.last()));
    addDrawnChoices(requestForShown(context));
    partInView_->setObjectName("exportPart");
    rate_->setRange(0.01, 1e6);
    rate_->setSuffix(tr(" frames a second"));
    rate_->setValue(context.player.rate());
    planes_->setRange(2, maxPlanes);
    planes_->setValue(static_cast<int>(evenDepths(recipe, context.document.size()).size()));
    for (const auto& [format, isDeepGrey] : allOffers())
        format_->addItem(isDeepGrey ? format->deepGreyTitle : format->title, endingsOf(*format));
    format_->setCurrentIndex(std::max(format_->findText(QSettings().value("exportFormat").toString()), 0));
    if (offer().format->isFilm && context.document.frameCount() == 1)
        format_->setCurrentIndex(0);
    summary_->setFixedSize(360, 3 * fontMetrics().lineSpacing());
    summary_->setAlignment(Qt::AlignTop);

    for (const auto& [name, label, field] : std::initializer_list<std::tuple<const char*, QString, QWidget*>>{
             {"exportView", tr("&View"), view_},
             {"exportExtent", tr("&Of"), extent_},
             {"exportPlanes", tr("&Planes"), planes_},
             {"exportFormat", tr("&Format"), format_},
             {"exportBars", tr("With"), bars_},
             {"exportPage", tr("&Width"), page_},
             {"exportRate", tr("&Rate"), rate_}}) {
        field->setObjectName(name);
        auto* title = new QLabel(label);
        title->setBuddy(field);
        form_->addRow(title, field);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    go_ = buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole);
    go_->setObjectName("exportNow");

    form_->addRow(partInView_);
    partInView_->setVisible(context.viewport.regionInView() != context.renderer.pictureRegion());
    form_->addRow(summary_);
    auto* grid = new QGridLayout(this);
    grid->addLayout(form_, 0, 0, Qt::AlignTop);
    grid->addWidget(preview_, 0, 1, Qt::AlignTop);
    grid->addWidget(buttons, 1, 0, 1, 2);
    grid->setSizeConstraint(QLayout::SetFixedSize);
    go_->setDefault(true);

    connect(page_, &PageFields::changed, this, &ExportDialog::showChoices);
    connect(partInView_, &QCheckBox::toggled, this, &ExportDialog::showChoices);

    for (QComboBox* choice : {view_, extent_, format_})
        connect(choice, &QComboBox::currentIndexChanged, this, &ExportDialog::showChoices);
    connect(planes_, &QSpinBox::valueChanged, this, &ExportDialog::showChoices);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::chooseFileAndExport);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showChoices();
}

ExportDialog::~ExportDialog() {
    context_.tasks.cancel(previewGroup);
}

void ExportDialog::addDrawnChoices(const ExportRequest& shown) {
    auto* grid = new QGridLayout(bars_);
    grid->setContentsMargins({});
    auto addBox = [this, grid, count = 0](const QString& name, const QString& title, bool isOffered,
                                          bool isOn) mutable {
        auto* box = new QCheckBox(title, bars_);
        box->setObjectName(name);
        box->setChecked(isOffered && isOn);
        box->setVisible(isOffered);
        if (isOffered) {
            grid->addWidget(box, count / 2, count % 2);
            ++count;
        }
        connect(box, &QCheckBox::toggled, this, &ExportDialog::showChoices);
        return box;
    };

    bothPanes_ = addBox("exportBoth", tr("Both pictures"), shown.split != Split::None, true);
    scaleBar_ = addBox("exportScaleBar", tr("Scale bar"), shown.recipe.optics.pixel > 0,
                       context_.viewState.guides().scaleBar);
    colourBar_ = addBox("exportColourBar", tr("Colour bar"), true, shown.colourBar);
    const std::set<Annotation> atHand = annotationsAtHand(context_);
    for (const QString& title : {tr("Regions"), tr("Objects"), tr("Tracks"), tr("Clean markers"),
                                 tr("Labels"), tr("Time stamp"), tr("Depth")}) {
        const auto annotation = static_cast<Annotation>(annotations_.size());
        annotations_[annotation] =
            addBox("export_" + QString::fromStdString(nameOf(annotation)), title, atHand.contains(annotation),
                   shown.annotations.contains(annotation));
    }
}

void ExportDialog::applyDrawnChoices(ExportRequest& request) const {
    const bool isDrawn = offer().takesBars();
    request.scaleBar = isDrawn && scaleBar_->isChecked() && showsPlaces(request.view);
    request.colourBar = isDrawn && colourBar_->isChecked();
    request.page = isDrawn ? page_->page() : Page();
    request.annotations.clear();
    for (const auto& [annotation, box] : annotations_)
        if (isDrawn && box->isChecked())
            request.annotations.insert(annotation);
    const bool isPhase = request.view == View::Phase || isUnwrapped(request.view);
    if (!isDrawn || !bothPanes_->isChecked() || (request.split == Split::ModulusAndPhase && !isPhase))
        request.split = Split::None;
}

/// The plain formats come first, then 16-bit grey, and the films last.
std::vector<ExportDialog::Offer> ExportDialog::allOffers() {
    std::vector<Offer> offers;
    for (const ExportFormat* format : exportFormats()) {
        offers.push_back({format});
        if (format->deepGreyTitle)
            offers.push_back({format, true});
    }
    std::ranges::stable_sort(offers, {},
                             [](Offer each) { return std::pair(each.format->isFilm, each.isDeepGrey); });
    return offers;
}

ExportDialog::Offer ExportDialog::offer() const {
    return allOffers().at(format_->currentIndex());
}

QStringList ExportDialog::endings() const {
    return endingsOf(*offer().format);
}

ExportRequest ExportDialog::request() const {
    ExportRequest request = requestForShown(context_);
    const auto view = static_cast<View>(view_->currentData().toInt());
    if (std::exchange(request.view, view) != view ||
        static_cast<Extent>(extent_->currentIndex()) != Extent::One) {
        request.look = context_.viewState.lookOf(view);
        request.modulusLook = context_.viewState.lookOf(View::Modulus);
    }
    if (partInView_->isChecked() && showsPlaces(view))
        request.recipe.crop = context_.viewport.regionInView();
    request.overDepth =
        dependsOnDepth(request.view) && static_cast<Extent>(extent_->currentIndex()) == Extent::Depths;
    if (request.overDepth || isSlice(request.view))
        request.recipe.planes = planes_->value();
    if (static_cast<Extent>(extent_->currentIndex()) == Extent::Frames)
        request.frames = context_.player.frames();
    const ExportFormat& format = *offer().format;
    request.deepGrey = offer().isDeepGrey;
    applyDrawnChoices(request);
    // The field rounds, so the film's own rate is passed on only if it was left alone.
    const bool keepsRate =
        std::abs(rate_->value() - context_.document.frameRate()) < 0.006 && !request.overDepth;
    request.frameRate = format.isFilm && !keepsRate ? rate_->value() : 0;
    if (request.deepGrey)
        request.look.map.reset();
    request.file = toPath(suggestedName(request) + endings().front());
    return request;
}

void ExportDialog::showChoices() {
    const ExportRequest chosen = request();
    const ExportFormat& format = *offer().format;
    form_->showField(extent_, dependsOnDepth(chosen.view) || context_.document.frameCount() > 1);
    form_->showField(bars_, offer().takesBars());
    form_->showField(page_, offer().takesBars());
    form_->showField(rate_, format.isFilm);
    form_->showField(planes_, chosen.overDepth || isSlice(chosen.view));
    try {
        exportFormatFor(chosen);
        const Size size = pictureRegionOf(chosen.recipe, chosen.view, context_.document.size()).size();
        showSummary(chosen, size);
        go_->setEnabled(true);
        showPreview(chosen);
    } catch (const Error& error) {
        summary_->setText(explain(error));
        go_->setEnabled(false);
    }
}

void ExportDialog::showSummary(const ExportRequest& chosen, Size size) {
    const ExportFormat& format = *offer().format;
    const int count = pictureCountOf(chosen, context_.document.size());
    QString text = chosen.page.millimetres > 0 ? tr("%1 dots wide").arg(chosen.page.dots())
                                               : tr("%1 × %2 pixels").arg(size.width).arg(size.height);
    if (!format.isPainted())
        text += ", " + locale().formattedDataSize(size.area() * count * (chosen.view == View::Field ? 8 : 4));
    else if (count > 1)
        text += format.isFilm ? tr(", %1 s").arg(count / rate_->value(), 0, 'g', 3)
                              : tr(", in %1 numbered files").arg(count);
    summary_->setText(text + tr(". The recipe is recorded with it."));
}

void ExportDialog::showPreview(ExportRequest chosen) {
    const ExportRequest asked = chosen;
    if (chosen.view == View::Field)
        chosen.view = View::Modulus;
    if (std::ranges::count(chosen.frames, context_.document.frame()) > 0)
        chosen.frames = {context_.document.frame()};
    if (offer().format->drawing && chosen.page.millimetres == 0)
        chosen.page.millimetres = columnMillimetres;
    // All sizes follow the width, so a preview needs few more dots than it shows.
    if (chosen.page.millimetres > 0)
        chosen.page.dotsPerInch =
            std::clamp(2 * preview_->width() * 25.4 / chosen.page.millimetres, 50.0, chosen.page.dotsPerInch);
    paintFigure(context_,
                {.failure = tr("Could not show the figure"), .group = previewGroup, .isRoutine = true},
                chosen, [this, asked](const QImage& image) {
                    preview_->present(image);
                    // A figure may be larger than its picture, which only painting it tells.
                    if (offer().takesBars() && !offer().format->drawing)
                        showSummary(asked, {image.width(), image.height()});
                });
}

void ExportDialog::chooseFileAndExport() {
    ExportRequest chosen = request();
    chosen.file = askWhereToExport(this, tr("Export"), suggestedName(chosen), endings());
    if (chosen.file.empty() ||
        !mayReplaceOthers(this, exportedFilesOf(chosen, context_.document.size()), chosen.file))
        return;
    chosen.replacing = Replacing::AnyFile;
    QSettings().setValue("exportFormat", format_->currentText());
    startExport(context_, context_.document.loader(), chosen);
    accept();
}

} // namespace hololoupe
