#include "app/gui/features/film/timeline.h"

#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/section.h"

#include <QAction>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace hololoupe {

Timeline::Timeline(const FilmContext& context, const QList<QAction*>& transport, const QList<QAction*>& modes)
    : context_(context), slider_(new QSlider(Qt::Horizontal)),
      frame_(createFrameField("frame", tr("The frame shown, counted from 0"),
                              [&context](int frame) { context.document.setFrame(frame); })),
      first_(
          createFrameField("firstOfRange", tr("The first frame that is played and exported"),
                           [&context](int frame) { context.player.setRange(frame, context.player.last()); })),
      last_(createFrameField("lastOfRange", tr("The last frame that is played and exported"),
                             [&context](int frame) {
                                 context.player.setRange(std::min(frame, context.player.first()), frame);
                             })),
      rate_(createField("rate", {}, [&context](double rate) { context.player.setRate(rate); })),
      time_(faintLabel()) {
    slider_->setObjectName("frameSlider");
    slider_->setAccessibleName(tr("Frame"));
    rate_->setAccessibleName(tr("Frames a second"));
    time_->setObjectName("frameTimeStamp");
    time_->setWordWrap(false);
    time_->setMinimumWidth(fontMetrics().horizontalAdvance("88.888 s"));
    QFont bold = frame_->font();
    bold.setBold(true);
    frame_->setFont(bold);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 0, 8, 2);
    layout->setSpacing(4);
    const auto addButtons = [layout](const QList<QAction*>& actions) {
        for (QAction* action : actions) {
            auto* button = new QToolButton;
            button->setDefaultAction(action);
            button->setAutoRaise(true);
            button->setFocusPolicy(Qt::TabFocus);
            layout->addWidget(button);
        }
    };
    layout->addWidget(new QLabel(tr("Frame")));
    layout->addWidget(frame_);
    addButtons(transport);
    layout->addWidget(first_);
    layout->addWidget(slider_, 1);
    layout->addWidget(last_);
    layout->addWidget(time_);
    layout->addWidget(rate_);
    layout->addWidget(new QLabel(tr("fps")));
    addButtons(modes);

    connect(slider_, &QSlider::valueChanged, this, [this](int frame) { context_.document.setFrame(frame); });
    connect(&context.document, &ObservedDocument::changed, this, &Timeline::showState);
    connect(&context.player, &Player::changed, this, [this] {
        setVisible(context_.document.frameCount() > 1 || context_.player.canWatch());
        showState();
    });
    hide();
}

ValueEdit* Timeline::createField(const QString& name, const QString& tip, ValueEdit::Apply apply) {
    ValueEdit* field = ValueEdit::forNumber(name, std::move(apply));
    field->setToolTip(tip);
    field->setAccessibleName(tip);
    field->setAlignment(Qt::AlignCenter);
    field->setFixedWidth(fontMetrics().horizontalAdvance("888888") + 10);
    return field;
}

ValueEdit* Timeline::createFrameField(const QString& name, const QString& tip,
                                      std::function<void(int)> apply) {
    return createField(name, tip, [this, apply = std::move(apply)](double frame) {
        apply(static_cast<int>(std::clamp(frame, 0.0, context_.document.frameCount() - 1.0)));
    });
}

void Timeline::showState() {
    const ObservedDocument& document = context_.document;
    const Player& player = context_.player;
    const double recorded = document.frameRate();
    const QSignalBlocker quiet(slider_);
    slider_->setRange(0, document.frameCount() - 1);
    slider_->setPageStep(std::max(1, document.frameCount() / 20));
    slider_->setValue(document.frame());
    slider_->setToolTip(plainTip(QString::fromStdString(document.loader()->nameOf(document.frame()))));
    frame_->setValue(document.frame());
    first_->setValue(player.first());
    last_->setValue(player.last());
    rate_->setValue(player.rate());
    rate_->setToolTip(recorded > 0 ? tr("Frames a second to play. It was recorded at %1.").arg(recorded)
                                   : tr("Frames a second to play. The file does not tell its own rate."));
    const std::optional<double> time =
        document.source().timeOf(document.frame(), document.recipe().frameRate);
    time_->setVisible(time.has_value());
    const QString lapse =
        recorded > 0 && recorded < 1 ? tr(", 1 frame every %1 s").arg(1 / recorded, 0, 'g', 4) : "";
    time_->setText(time ? tr("%1 s").arg(*time, 0, 'g', *time < 1e4 ? 4 : 7) + lapse : "");
}

} // namespace hololoupe
