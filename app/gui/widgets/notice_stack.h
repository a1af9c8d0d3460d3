#pragma once

#include "app/gui/state/notices.h"

#include <QScrollArea>

namespace hololoupe {

/// Shows the notices, the newest first. It is as high as they are, up to a third of the window.
class NoticeStack : public QScrollArea {
    Q_OBJECT
public:
    explicit NoticeStack(Notices& notices);

private:
    QWidget* createCard(const Notice& notice);
    void rebuild();
    void fitHeight();
    void resizeEvent(QResizeEvent* event) override;

    Notices& notices_;
};

} // namespace hololoupe
