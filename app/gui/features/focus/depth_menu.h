#pragma once

#include "app/gui/features/focus/feature.h"

#include <QMenu>

namespace hololoupe {

class DepthBar;
class Stage;

/// Autofocus, and the keys that step through the depth.
class DepthMenu : public QMenu {
    Q_OBJECT

public:
    DepthMenu(const FocusContext& context, Stage& stage, DepthBar& bar, QWidget* window);
};

} // namespace hololoupe
