#include "app/gui/features/export/export_dialog.h"

#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/save_dialog.h"
#include "app/gui/widgets/section.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

#include "app/paint/qt_painter.h"
#include "core/formats/registry.h"
#include "core/jobs/render.h"
#include <numeric>

namespace hololoupe {
namespace {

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

ExportRequest requestForShown(const ExportContext& context) {
    const Layer* layer = context.renderer.activeLayer();
    const View view = layer ? layer->view : context.renderer.shownView();
    return {.recipe = context.document.recipe(),
            .view = view,
            .frames = {context.document.frame()},
            .look = layer ? context.renderer.choiceFor(*layer) : context.viewState.lookOf(view),
            .painter = &qtPainter()};
}

QString suggestedName(const ExportRequest& request) {
    return stemOf(request.recipe.input) + "-" + QString::fromStdString(nameOf(request.view));
}

ExportDialog::ExportDialog(const ExportContext& context, QWidget* parent)
    : QDialog(parent), context_(context), form_(new Form(this)), view_(new QComboBox), extent_(new QComboBox),
      format_(new QComboBox), planes_(new QSpinBox), scaleBar_(new QCheckBox(tr("Scale bar"))),
      colourBar_(new QCheckBox(tr("Colour bar"))), rate_(new QDoubleSpinBox),
      bars_(inRow({scaleBar_, colourBar_})), summary_(faintLabel()) {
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
                            : tr("The plane at %1").arg(lengthText(recipe.z)));
    extent_->addItem(tr("A stack from %1 to %2").arg(lengthText(from), lengthText(to)));
    if (isFilm)
        extent_->addItem(tr("Frames %1 to %2").arg(context.player.first()).arg(context.player.last()));
    scaleBar_->setObjectName("exportScaleBar");
    colourBar_->setObjectName("exportColourBar");
    scaleBar_->setChecked(QSettings().value("exportScaleBar").toBool());
    colourBar_->setChecked(QSettings().value("exportColourBar").toBool());
    rate_->setRange(0.01, 1e6);
    rate_->setSuffix(tr(" frames a second"));
    rate_->setValue(context.player.rate());
    planes_->setRange(2, maxPlanes);
    planes_->setValue(static_cast<int>(evenDepths(recipe, context.document.size()).size()));
    for (const auto& [format, isDeepGrey] : allOffers())
        format_->addItem(isDeepGrey ? format->deepGreyTitle : format->title, endingsOf(*format));
    format_->setCurrentIndex(std::max(format_->findText(QSettings().value("exportFormat").toString()), 0));
    summary_->setFixedSize(360, 3 * fontMetrics().lineSpacing());
    summary_->setAlignment(Qt::AlignTop);

    for (const auto& [name, label, field] : std::initializer_list<std::tuple<const char*, QString, QWidget*>>{
             {"exportView", tr("&View"), view_},
             {"exportExtent", tr("&Of"), extent_},
             {"exportPlanes", tr("&Planes"), planes_},
             {"exportFormat", tr("&Format"), format_},
             {"exportBars", tr("With"), bars_},
             {"exportRate", tr("&Rate"), rate_}}) {
        field->setObjectName(name);
        auto* title = new QLabel(label);
        title->setBuddy(field);
        form_->addRow(title, field);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    go_ = buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole);
    go_->setObjectName("exportNow");

    form_->addRow(summary_);
    form_->addRow(buttons);
    go_->setDefault(true);
    form_->setSizeConstraint(QLayout::SetFixedSize);

    for (QComboBox* choice : {view_, extent_, format_})
        connect(choice, &QComboBox::currentIndexChanged, this, &ExportDialog::showChoices);
    connect(planes_, &QSpinBox::valueChanged, this, &ExportDialog::showChoices);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::chooseFileAndExport);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showChoices();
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
    request.view = static_cast<View>(view_->currentData().toInt());
    request.look = context_.viewState.lookOf(request.view);
    request.overDepth =
        dependsOnDepth(request.view) && static_cast<Extent>(extent_->currentIndex()) == Extent::Depths;
    if (request.overDepth || isSlice(request.view))
        request.recipe.planes = planes_->value();
    if (static_cast<Extent>(extent_->currentIndex()) == Extent::Frames) {
        request.frames.resize(context_.player.last() - context_.player.first() + 1);
        std::iota(request.frames.begin(), request.frames.end(), context_.player.first());
        request.frames = distinctFrames(request.recipe, request.frames, context_.document.frameCount());
    }
    const ExportFormat& format = *offer().format;
    const bool isDrawn = offer().takesBars();
    request.deepGrey = offer().isDeepGrey;
    request.scaleBar =
        isDrawn && scaleBar_->isChecked() && showsPlaces(request.view) && request.recipe.optics.pixel > 0;
    request.colourBar = isDrawn && colourBar_->isChecked();
    // The field rounds, so the film's own rate is passed on only if it was left alone.
    const bool keepsRate =
        std::abs(rate_->value() - context_.document.source().frameRate) < 0.006 && !request.overDepth;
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
    form_->showField(rate_, format.isFilm);
    form_->showField(planes_, chosen.overDepth || isSlice(chosen.view));
    try {
        exportFormatFor(chosen);
        const Size size = pictureRegionOf(chosen.recipe, chosen.view, context_.document.size()).size();
        const int count = pictureCountOf(chosen, context_.document.size());
        QString text = tr("%1 × %2 pixels").arg(size.width).arg(size.height);
        if (!format.isPainted())
            text +=
                ", " + locale().formattedDataSize(size.area() * count * (chosen.view == View::Field ? 8 : 4));
        else if (count > 1)
            text += format.isFilm ? tr(", %1 s").arg(count / rate_->value(), 0, 'g', 3)
                                  : tr(", in %1 numbered files").arg(count);
        summary_->setText(text + tr(". The recipe is recorded with it."));
        go_->setEnabled(true);
    } catch (const Error& error) {
        summary_->setText(explain(error));
        go_->setEnabled(false);
    }
}

void ExportDialog::chooseFileAndExport() {
    ExportRequest chosen = request();
    chosen.file = askWhereToSave(this, tr("Export"), suggestedName(chosen), endings());
    if (chosen.file.empty() ||
        !mayReplaceOthers(this, exportedFilesOf(chosen, context_.document.size()), chosen.file))
        return;
    chosen.replacing = Replacing::AnyFile;
    QSettings().setValue("exportFormat", format_->currentText());
    QSettings().setValue("exportScaleBar", scaleBar_->isChecked());
    QSettings().setValue("exportColourBar", colourBar_->isChecked());
    startExport(context_, context_.document.loader(), chosen);
    accept();
}

} // namespace hololoupe
