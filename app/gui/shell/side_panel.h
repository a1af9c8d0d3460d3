#pragma once

#include "app/gui/state/observed_document.h"
#include <QScrollArea>
#include <QVBoxLayout>

namespace hololoupe {

class Section;

/// The column of settings beside the picture.
class SidePanel : public QScrollArea {
public:
    explicit SidePanel(ObservedDocument& document);

    void add(Section* section);
    void reveal(Section* section);

private:
    QVBoxLayout* column_;
};

} // namespace hololoupe
