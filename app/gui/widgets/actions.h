#pragma once

#include "app/gui/widgets/icons.h"

#include <QAction>
#include <QMenu>

namespace hololoupe {

struct ActionText {
    QString name; ///< Of the object, and of its icon if there is one.
    QString title;
    QKeySequence shortcut;
    QString tip; ///< The title, if empty.
};

/// Adds an action to a menu, with its shortcut in its tooltip.
template <class Triggered>
QAction* addCommand(QMenu& menu, const ActionText& text, Triggered triggered) {
    QAction* action = menu.addAction(themedIcon(text.name), text.title);
    action->setObjectName(text.name);
    action->setShortcut(text.shortcut);
    action->setIconVisibleInMenu(false);
    const QString keys =
        text.shortcut.isEmpty() ? "" : " <b>" + text.shortcut.toString(QKeySequence::NativeText) + "</b>";
    action->setToolTip("<qt>" + (text.tip.isEmpty() ? action->iconText() : text.tip) + keys + "</qt>");
    QObject::connect(action, &QAction::triggered, &menu, triggered);
    return action;
}

template <class Triggered>
QAction* addSwitch(QMenu& menu, const ActionText& text, Triggered triggered) {
    QAction* action = addCommand(menu, text, triggered);
    action->setCheckable(true);
    return action;
}

} // namespace hololoupe
