#include "app/gui/widgets/file_field.h"

#include "app/gui/state/preferences.h"
#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/icons.h"
#include "core/film/file_names.h"

#include <QFileDialog>
#include <QHBoxLayout>
#include <QPushButton>
#include <QToolButton>

namespace hololoupe {

QString askForImage(QWidget* parent, const QString& title) {
    return QFileDialog::getOpenFileName(parent, title, preferences::lastFolder(),
                                        FileField::tr("Images and films (%1);;All files (*)")
                                            .arg(QString::fromStdString(recordingPatterns())));
}

FileField::FileField(const QString& name, const QString& dialogTitle)
    : choose_(new QPushButton), clear_(iconButton("close", tr("Use none"))) {
    setObjectName(name);
    setFocusProxy(choose_);
    choose_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(choose_, 1);
    layout->addWidget(clear_);
    connect(clear_, &QToolButton::clicked, this, [this] { emit chosen({}); });
    connect(choose_, &QPushButton::clicked, this, [this, dialogTitle] {
        const QString file = askForImage(this, dialogTitle);
        if (!file.isEmpty())
            emit chosen(toPath(file));
    });
    setPath({});
}

void FileField::setPath(const std::filesystem::path& path) {
    name_ = toText(path.filename());
    choose_->setToolTip(path.empty() ? "" : plainTip(toText(path)));
    clear_->setVisible(!path.empty());
    showName();
}

void FileField::showName() {
    const QString elided =
        fontMetrics().elidedText(name_, Qt::ElideMiddle, width() - clear_->sizeHint().width() - 16);
    choose_->setText(name_.isEmpty() ? tr("Choose…") : QString(elided).replace("&", "&&"));
}

void FileField::resizeEvent(QResizeEvent*) {
    showName();
}

} // namespace hololoupe
