#include "app/gui/widgets/notice_stack.h"

#include "app/gui/widgets/icons.h"

#include <QBoxLayout>
#include <QEvent>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace hololoupe {
namespace {

class NoticeCard final : public QWidget {
public:
    explicit NoticeCard(Notice::Kind kind) : kind_(kind) {}

private:
    void paintEvent(QPaintEvent*) override {
        const QColor accent = kind_ == Notice::Kind::Failure   ? QColor(0xe5534b)
                              : kind_ == Notice::Kind::Warning ? QColor(0xe0a030)
                                                               : palette().color(QPalette::Highlight);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(accent, 1.5));
        painter.setBrush(palette().window());
        painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 6, 6);
    }

    Notice::Kind kind_;
};

} // namespace

NoticeStack::NoticeStack(Notices& notices) : notices_(notices) {
    setWidget(new QWidget);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* cards = new QVBoxLayout(widget());
    cards->setContentsMargins(4, 4, 4, 4);
    cards->setSpacing(4);
    connect(&notices, &Notices::changed, this, &NoticeStack::rebuild);
    rebuild();
}

QWidget* NoticeStack::createCard(const Notice& notice) {
    auto* card = new NoticeCard(notice.kind);
    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(10, 6, 4, 6);
    grid->setSpacing(4);
    grid->setColumnStretch(0, 1);
    auto* text = new QLabel;
    text->setTextFormat(Qt::PlainText);
    text->setText(notice.text);
    text->setWordWrap(true);
    text->setMinimumWidth(1);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    grid->addWidget(text, 0, 0);
    if (notice.action) {
        auto* act = new QPushButton(notice.actionName);
        connect(act, &QPushButton::clicked, this, notice.action);
        grid->addWidget(act, 1, 0, Qt::AlignLeft);
    }
    QToolButton* dismiss = iconButton("close", tr("Dismiss"));
    connect(dismiss, &QToolButton::clicked, this, [this, topic = notice.topic] { notices_.dismiss(topic); });
    grid->addWidget(dismiss, 0, 1, Qt::AlignTop);
    return card;
}

void NoticeStack::rebuild() {
    auto* cards = static_cast<QVBoxLayout*>(widget()->layout());
    while (const std::unique_ptr<QLayoutItem> item{cards->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater(); // One of its buttons may be what called.
    }
    for (const Notice& notice : notices_.all()) {
        if (notice.dismissed)
            continue;
        QWidget* card = createCard(notice);
        cards->insertWidget(0, card);
        card->show();
    }
    fitHeight();
}

void NoticeStack::fitHeight() {
    const QLayout& cards = *widget()->layout();
    setFixedHeight(cards.count() == 0 ? 0
                                      : std::min(cards.totalHeightForWidth(width()), window()->height() / 3));
}

void NoticeStack::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    fitHeight();
}

} // namespace hololoupe
