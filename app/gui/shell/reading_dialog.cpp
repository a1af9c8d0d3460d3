#include "app/gui/shell/reading_dialog.h"

#include "app/gui/state/qt_text.h"
#include "core/base/raster.h"
#include "core/film/members.h"
#include "core/film/sources.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>

namespace hololoupe {
namespace {

constexpr int previewSide = 360;
constexpr const char* trialGroup = "reading";

QImage previewOf(const Image& frame) {
    const int width = frame.size().width, height = frame.size().height;
    const QSize size =
        QSize(width, height).scaled(previewSide, previewSide, Qt::KeepAspectRatio).expandedTo({1, 1});
    const std::vector<float> values = frame.toFloats();
    const auto valueAt = [&](int x, int y) {
        const float value =
            values[std::int64_t{y} * height / size.height() * width + std::int64_t{x} * width / size.width()];
        return std::isfinite(value) ? value : 0;
    };
    std::vector<float> shown;
    forEachPixel({0, 0, size.width(), size.height()}, [&](int x, int y) { shown.push_back(valueAt(x, y)); });
    std::ranges::sort(shown);
    const double low = shown[shown.size() / 200],
                 span = shown[shown.size() - 1 - shown.size() / 200] - low + 1e-30;
    QImage picture(size, QImage::Format_Grayscale8);
    forEachPixel({0, 0, size.width(), size.height()}, [&](int x, int y) {
        picture.scanLine(y)[x] = static_cast<uchar>(255 * std::clamp((valueAt(x, y) - low) / span, 0.0, 1.0));
    });
    return picture;
}

/// A start for typing: the size in the file's name, or else one square frame.
RawLayout likelyLayoutOf(const std::filesystem::path& input) {
    std::error_code unknown;
    const std::vector<std::filesystem::path> files = framesOf(input).frames;
    const std::uintmax_t bytes = files.empty() ? 0 : file_size(files.front(), unknown);
    const QRegularExpressionMatch named =
        QRegularExpression(R"((\d{2,4})x(\d{2,4}))").match(toText(input.filename()));
    for (const auto& [type, length] : {std::pair{"uint8", 1}, {"uint16", 2}}) {
        const int side = static_cast<int>(std::min<double>(std::sqrt(bytes / length), maxImageSide));
        const Size size =
            named.hasMatch() ? Size{named.captured(1).toInt(), named.captured(2).toInt()} : Size{side, side};
        if (size.area() * length == bytes)
            return {size, type};
    }
    const int side = static_cast<int>(std::clamp(std::sqrt(bytes), 1.0, 1024.0));
    return {named.hasMatch() ? Size{named.captured(1).toInt(), named.captured(2).toInt()} : Size{side, side}};
}

std::string chosenIn(const QComboBox* box) {
    return box ? box->currentData().toByteArray().toStdString() : "";
}

} // namespace

ReadingDialog::ReadingDialog(Recipe recipe, const FileParts& parts, bool isRaw, Tasks& tasks, QWidget* parent)
    : QDialog(parent), recipe_(std::move(recipe)), tasks_(tasks), form_(new QFormLayout),
      preview_(new QLabel), status_(new QLabel) {
    setObjectName("readingDialog");
    setWindowTitle(tr("How to Read the File"));
    auto* intro =
        new QLabel((isRaw ? tr("%1 does not tell its size. Give it here, until the picture looks right.")
                          : tr("%1 holds several images. Choose which to open."))
                       .arg(toText(recipe_.input.filename())));
    for (QLabel* label : {intro, status_}) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
    }
    status_->setObjectName("readingStatus");
    status_->setAlignment(Qt::AlignTop);
    status_->setMinimumSize(previewSide, 6 * fontMetrics().height());
    preview_->setObjectName("readingPreview");
    preview_->setFixedSize(previewSide, previewSide);
    preview_->setAlignment(Qt::AlignCenter);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    open_ = buttons->button(QDialogButtonBox::Open);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* grid = new QGridLayout(this);
    grid->addWidget(intro, 0, 0, 1, 2);
    grid->addLayout(form_, 1, 0);
    grid->addWidget(status_, 2, 0);
    grid->addWidget(preview_, 1, 1, 2, 1);
    grid->addWidget(buttons, 3, 0, 1, 2);
    grid->setRowStretch(2, 1);
    if (isRaw)
        addLayoutFields();
    if (parts.arrays.size() > 1)
        addArrayFields(parts.arrays);
    showAxes(isRaw ? std::vector<Axis>() : parts.axes);
    // Otherwise Cancel would get the focus while Open waits for the first picture, and with it the Enter key.
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
    open_->setDefault(true);
    if (form_->rowCount() > 0)
        form_->itemAt(0, QFormLayout::FieldRole)->widget()->setFocus();
    startTrial();
}

ReadingDialog::~ReadingDialog() {
    tasks_.cancel(trialGroup);
}

void ReadingDialog::addLayoutFields() {
    const RawLayout layout = recipe_.reading.raw.value_or(likelyLayoutOf(recipe_.input));
    const auto addNumber = [this](const char* name, const QString& title, int least, int most, auto value) {
        auto* field = new QSpinBox;
        field->setObjectName(name);
        field->setRange(least, most);
        field->setValue(static_cast<int>(value));
        form_->addRow(title, field);
        connect(field, &QSpinBox::valueChanged, this, &ReadingDialog::startTrial);
        return field;
    };
    width_ = addNumber("rawWidth", tr("Width"), 1, maxImageSide, layout.size.width);
    height_ = addNumber("rawHeight", tr("Height"), 1, maxImageSide, layout.size.height);
    type_ = new QComboBox;
    type_->setObjectName("rawType");
    type_->addItems({rawTypes.begin(), rawTypes.end()});
    type_->setCurrentText(QString::fromStdString(layout.type));
    form_->addRow(tr("Type"), type_);
    bigEndian_ = new QCheckBox(tr("Big-endian"));
    bigEndian_->setChecked(layout.isBigEndian);
    form_->addRow({}, bigEndian_);
    header_ =
        addNumber("rawHeader", tr("Bytes to skip"), 0, std::numeric_limits<int>::max(), layout.headerBytes);
    connect(type_, &QComboBox::currentIndexChanged, this, &ReadingDialog::startTrial);
    connect(bigEndian_, &QCheckBox::toggled, this, &ReadingDialog::startTrial);
}

void ReadingDialog::addArrayFields(const std::vector<ArraySummary>& arrays) {
    const auto addChoice = [&](const char* name, const QString& title, const std::string& chosen,
                               bool mayBeNone) {
        auto* box = new QComboBox;
        box->setObjectName(name);
        if (mayBeNone)
            box->addItem(tr("None of these"));
        for (const auto& [path, description] : arrays)
            box->addItem(QString::fromStdString(fmt::format("{}  ({})", path, description)),
                         QByteArray::fromStdString(path));
        box->setCurrentIndex(std::max(box->findData(QByteArray::fromStdString(chosen)), 0));
        form_->addRow(title, box);
        return box;
    };
    array_ = addChoice("readingArray", tr("Hologram"), recipe_.reading.dataset, false);
    background_ = addChoice("readingBackground", tr("Background"), recipe_.background.dataset, true);
    dark_ = addChoice("readingDark", tr("Dark frame"), recipe_.darkDataset, true);
    connect(array_, &QComboBox::currentIndexChanged, this, [this] {
        showAxes({});
        startTrial();
    });
}

void ReadingDialog::showAxes(const std::vector<Axis>& axes) {
    for (const auto& place : std::exchange(places_, {}))
        form_->removeRow(place.second);
    const std::map<std::string, int>& chosen = recipe_.reading.selection.places;
    bool hasFrames = false;
    for (const Axis& axis : axes) {
        if (axis.length == 1)
            continue;
        auto* field = new QSpinBox;
        field->setObjectName(QString::fromStdString("axis-" + axis.name));
        field->setRange(axis.first - axis.mayBeFrames(), axis.first + axis.length - 1);
        field->setSpecialValueText(axis.mayBeFrames() ? tr("All, as frames") : "");
        const bool isFrames =
            !chosen.contains(axis.name) && axis.mayBeFrames() && !std::exchange(hasFrames, true);
        field->setValue(chosen.contains(axis.name) ? chosen.at(axis.name) : axis.first - isFrames);
        auto* title = new QLabel(
            tr("%1 (%2 to %3)").arg(QString::fromStdString(axis.name)).arg(axis.first).arg(field->maximum()));
        title->setTextFormat(Qt::PlainText);
        form_->addRow(title, field);
        connect(field, &QSpinBox::valueChanged, this, &ReadingDialog::startTrial);
        places_.emplace_back(axis, field);
    }
}

Reading ReadingDialog::reading() const {
    Reading chosen{.dataset = array_ ? chosenIn(array_) : recipe_.reading.dataset,
                   .middle = recipe_.reading.middle};
    for (const auto& [axis, field] : places_)
        if (field->value() >= axis.first)
            chosen.selection.places[axis.name] = field->value();
    if (type_)
        chosen.raw = RawLayout{{width_->value(), height_->value()},
                               type_->currentText().toStdString(),
                               bigEndian_->isChecked(),
                               static_cast<std::uint64_t>(header_->value())};
    return chosen;
}

std::vector<GivenSetting> ReadingDialog::settings() const {
    const Reading chosen = reading();
    std::vector<GivenSetting> all = {{&settingNamed("dataset"), chosen.dataset},
                                     {&settingNamed("select"), selectionText(chosen.selection)}};
    if (chosen.raw)
        all.push_back({&settingNamed("raw"), rawLayoutText(*chosen.raw)});
    for (const auto& [box, role, before] :
         {std::tuple{background_, std::string("background"), recipe_.background.dataset},
          {dark_, "dark", recipe_.darkDataset}}) {
        if (box && chosenIn(box) != before) {
            all.push_back({&settingNamed(role), "none"});
            all.push_back({&settingNamed(role + "-dataset"), chosenIn(box)});
        }
    }
    return all;
}

ReadingDialog::Trial ReadingDialog::tryOut(const Recipe& recipe) {
    std::vector files = recipe.moreInputs;
    files.insert(files.begin(), recipe.input);
    Trial trial;
    for (const bool ignoresRemainder : {false, true}) {
        try {
            const std::unique_ptr<FrameSource> source =
                openSources(files, {.reading = recipe.reading, .ignoresRemainder = ignoresRemainder});
            const SourceInfo& info = source->info();
            trial.picture = previewOf(source->read(0, Channel::Luma));
            if (ignoresRemainder)
                return trial;
            return {trial.picture,
                    tr("%1, %2 pixels wide and %3 high")
                        .arg(info.frames == 1 ? tr("1 frame") : tr("%L1 frames").arg(info.frames))
                        .arg(info.size.width)
                        .arg(info.size.height),
                    info.parts.axes, true};
        } catch (const Unsettled& open) {
            return {.text = tr("Only one axis can run as frames. Choose a place on each of the others."),
                    .axes = open.parts.axes};
        } catch (const Error& problem) {
            trial.text = explain(problem).remove(toText(recipe.input) + ": ");
            trial.text[0] = trial.text[0].toUpper();
        }
    }
    return trial;
}

void ReadingDialog::startTrial() {
    Recipe tried = recipe_;
    tried.reading = reading();
    if (std::exchange(tried_, tried.reading) == tried.reading) // Enter tells a field's value once more.
        return;
    open_->setEnabled(false);
    tasks_.start(
        {.failure = tr("Could not show the file"),
         .group = trialGroup,
         .outlivesDocument = true,
         .isRoutine = true},
        [this, tried](const Progress&) { return [this, trial = tryOut(tried)] { showTrial(trial); }; });
}

void ReadingDialog::showTrial(const Trial& trial) {
    // Another array has axes of its own.
    if (trial.axes && places_.empty() && !type_) {
        showAxes(*trial.axes);
        if (!reading().selection.places.empty())
            return startTrial();
    }
    preview_->setPixmap(QPixmap::fromImage(trial.picture));
    status_->setText(trial.text);
    open_->setEnabled(trial.isReadable);
}

} // namespace hololoupe
