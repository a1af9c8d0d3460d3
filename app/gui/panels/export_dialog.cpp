#include "app/gui/panels/export_dialog.h"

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

#include <numeric>

namespace hololoupe {
namespace {

/// An engine of its own leaves the picture live, however long this takes.
void startExport(Workbench& bench, const std::shared_ptr<RecordingLoader>& loader,
                 const ExportRequest& request) {
    const auto work = [&bench, loader, request,
                       backend = bench.backend()](const Progress& progress) -> Tasks::Finish {
        Engine engine(openDevice(backend));
        try {
            return [&bench, file = request.file, warnings = exportView(engine, *loader, request, progress)] {
                bench.notices.succeed(ExportDialog::tr("Exported %1").arg(toText(file)));
                bench.notices.showWarnings("export", warnings);
            };
        } catch (const UnreadableFrames& problem) {
            ExportRequest skipping = request;
            skipping.badFrames = BadFrames::Skip;
            return [&bench, loader, skipping, cause = explain(problem)] {
                bench.notices.show({"failure", Notice::Kind::Failure,
                                    ExportDialog::tr("Could not export: %1").arg(cause),
                                    ExportDialog::tr("Skip those frames"),
                                    [&bench, loader, skipping] { startExport(bench, loader, skipping); }});
            };
        }
    };
    bench.tasks.start({ExportDialog::tr("Exporting %1").arg(toText(request.file.filename())),
                       ExportDialog::tr("Could not export"),
                       {},
                       true},
                      work);
}

} // namespace

ExportRequest requestForShown(const Workbench& bench) {
    const Layer* layer = bench.renderer.activeLayer();
    const View view = layer ? layer->view : bench.renderer.shownView();
    return {.recipe = bench.document.recipe(),
            .view = view,
            .frames = {bench.document.frame()},
            .look = bench.viewState.lookOf(view)};
}

QString suggestedName(const ExportRequest& request) {
    return stemOf(request.recipe.input) + "-" + QString::fromStdString(nameOf(request.view));
}

ExportDialog::ExportDialog(Workbench& bench, QWidget* parent)
    : QDialog(parent), bench_(bench), form_(new Form(this)), view_(new QComboBox), extent_(new QComboBox),
      format_(new QComboBox), planes_(new QSpinBox), scaleBar_(new QCheckBox(tr("Scale bar"))),
      colourBar_(new QCheckBox(tr("Colour bar"))), rate_(new QDoubleSpinBox),
      bars_(inRow({scaleBar_, colourBar_})), summary_(faintLabel()) {
    setWindowTitle(tr("Export"));
    setAttribute(Qt::WA_DeleteOnClose);
    const Recipe& recipe = bench.document.recipe();
    for (std::size_t index = 0; index < namesOf<View>.size(); ++index)
        if (const auto view = static_cast<View>(index); canShow(recipe, view))
            view_->addItem(titleOf(view), static_cast<int>(view));
    view_->setCurrentIndex(view_->findData(static_cast<int>(requestForShown(bench).view)));
    view_->setMaxVisibleItems(view_->count());
    const auto [from, to] = bench.document.depthRange();
    const bool isFilm = bench.document.frameCount() > 1;
    extent_->addItem(isFilm ? tr("Frame %1").arg(bench.document.frame())
                            : tr("The plane at %1").arg(lengthText(recipe.z)));
    extent_->addItem(tr("A stack from %1 to %2").arg(lengthText(from), lengthText(to)));
    if (isFilm)
        extent_->addItem(tr("Frames %1 to %2").arg(bench.player.first()).arg(bench.player.last()));
    scaleBar_->setObjectName("exportScaleBar");
    colourBar_->setObjectName("exportColourBar");
    scaleBar_->setChecked(QSettings().value("exportScaleBar").toBool());
    colourBar_->setChecked(QSettings().value("exportColourBar").toBool());
    rate_->setRange(0.01, 1e6);
    rate_->setSuffix(tr(" frames a second"));
    rate_->setValue(bench.player.rate());
    planes_->setRange(2, maxPlanes);
    planes_->setValue(static_cast<int>(evenDepths(recipe, bench.document.size()).size()));
    format_->addItem(tr("PNG: the picture as shown"), QStringList{".png"});
    format_->addItem(tr("TIFF: float values, calibrated"), QStringList{".tif", ".tiff"});
    format_->addItem(tr("NumPy: float values"), QStringList{".npy"});
    format_->addItem(tr("PNG: 16-bit grey"), QStringList{".png"});
    format_->addItem(tr("MP4: a film of the pictures"), QStringList{".mp4"});
    format_->setCurrentIndex(std::clamp(QSettings().value("exportFormat").toInt(), 0, format_->count() - 1));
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

QStringList ExportDialog::endings() const {
    return format_->currentData().toStringList();
}

ExportRequest ExportDialog::request() const {
    ExportRequest request = requestForShown(bench_);
    request.view = static_cast<View>(view_->currentData().toInt());
    request.look = bench_.viewState.lookOf(request.view);
    request.overDepth =
        dependsOnDepth(request.view) && static_cast<Extent>(extent_->currentIndex()) == Extent::Depths;
    if (request.overDepth || isSlice(request.view))
        request.recipe.planes = planes_->value();
    if (static_cast<Extent>(extent_->currentIndex()) == Extent::Frames) {
        request.frames.resize(bench_.player.last() - bench_.player.first() + 1);
        std::iota(request.frames.begin(), request.frames.end(), bench_.player.first());
        request.frames = distinctFrames(request.recipe, request.frames, bench_.document.frameCount());
    }
    const auto format = static_cast<Format>(format_->currentIndex());
    const bool isDrawn = format == Format::Picture || format == Format::Film;
    request.deepGrey = format == Format::DeepGrey;
    request.scaleBar =
        isDrawn && scaleBar_->isChecked() && showsPlaces(request.view) && request.recipe.optics.pixel > 0;
    request.colourBar = isDrawn && colourBar_->isChecked();
    // The field rounds, so the film's own rate is passed on only if it was left alone.
    const bool keepsRate =
        std::abs(rate_->value() - bench_.document.source().frameRate) < 0.006 && !request.overDepth;
    request.frameRate = format == Format::Film && !keepsRate ? rate_->value() : 0;
    if (request.deepGrey)
        request.look.map.reset();
    request.file = toPath(suggestedName(request) + endings().front());
    return request;
}

void ExportDialog::showChoices() {
    const ExportRequest chosen = request();
    const auto format = static_cast<Format>(format_->currentIndex());
    form_->showField(extent_, dependsOnDepth(chosen.view) || bench_.document.frameCount() > 1);
    form_->showField(bars_, format == Format::Picture || format == Format::Film);
    form_->showField(rate_, format == Format::Film);
    form_->showField(planes_, chosen.overDepth || isSlice(chosen.view));
    try {
        exportFormatFor(chosen);
        const Size size = pictureRegionOf(chosen.recipe, chosen.view, bench_.document.size()).size();
        const int count = pictureCountOf(chosen, bench_.document.size());
        QString text = tr("%1 × %2 pixels").arg(size.width).arg(size.height);
        if (format == Format::Tiff || format == Format::Npy)
            text +=
                ", " + locale().formattedDataSize(size.area() * count * (chosen.view == View::Field ? 8 : 4));
        else if (count > 1)
            text += format == Format::Film ? tr(", %1 s").arg(count / rate_->value(), 0, 'g', 3)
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
        !mayReplaceOthers(this, exportedFilesOf(chosen, bench_.document.size()), chosen.file))
        return;
    chosen.replacing = Replacing::AnyFile;
    QSettings().setValue("exportFormat", format_->currentIndex());
    QSettings().setValue("exportScaleBar", scaleBar_->isChecked());
    QSettings().setValue("exportColourBar", colourBar_->isChecked());
    startExport(bench_, bench_.document.loader(), chosen);
    accept();
}

} // namespace hololoupe
