#include "app/gui/shell/manual.h"

#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/section.h"
#include "core/engine/backends.h"

#include <QTextBrowser>
#include <QToolButton>
#include <QVBoxLayout>

namespace hololoupe {
namespace {

class ManualPages final : public QTextBrowser {
    QVariant loadResource(int type, const QUrl& name) override {
        constexpr int widest = 760;
        QVariant bytes = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return bytes;
        const QImage image = QImage::fromData(bytes.toByteArray());
        return image.width() > widest ? image.scaledToWidth(widest, Qt::SmoothTransformation) : image;
    }
};

} // namespace

Manual::Manual(const QString& page, QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Manual"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* pages = new ManualPages;
    pages->setObjectName("manualPages");
    pages->setOpenExternalLinks(true);
    const QString folder = toText(installationFolder() / "share/doc/hololoupe/");
    QToolButton* back = textButton("manualBack", tr("Back"), [pages] { pages->backward(); });
    QToolButton* contents = textButton("manualContents", tr("Contents"), [pages, folder] {
        pages->setSource(QUrl::fromLocalFile(folder + "README.md"));
    });
    connect(pages, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    connect(pages, &QTextBrowser::sourceChanged, pages,
            [pages] { pages->document()->setDocumentMargin(16); });
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(inRow({new QWidget, back, contents}));
    layout->addWidget(pages);
    pages->setSource(QUrl::fromLocalFile(folder + page));
    resize(860, 640);
}

} // namespace hololoupe
