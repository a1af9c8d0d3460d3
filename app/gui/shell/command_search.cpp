#include "app/gui/shell/command_search.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QTextDocumentFragment>
#include <QTreeWidget>
#include <QVBoxLayout>

#include <map>

namespace hololoupe {

CommandSearch::CommandSearch(QMainWindow& window)
    : QDialog(&window), words_(new QLineEdit), list_(new QTreeWidget) {
    setWindowTitle(tr("Find a Command"));
    setAttribute(Qt::WA_DeleteOnClose);
    collect(window.menuBar()->actions(), {});
    words_->setObjectName("commandWords");
    words_->setPlaceholderText(tr("Type what you want to do"));
    list_->setColumnCount(2);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(words_);
    layout->addWidget(list_);
    connect(words_, &QLineEdit::textChanged, this, &CommandSearch::filter);
    connect(words_, &QLineEdit::returnPressed, this, &CommandSearch::run);
    connect(list_, &QTreeWidget::itemClicked, this, &CommandSearch::run);
    resize(560, 380);
    filter();
}

void CommandSearch::collect(const QList<QAction*>& actions, const QString& path) {
    for (QAction* action : actions) {
        if (action->isSeparator() || !action->isVisible() || action->objectName() == "findCommand")
            continue;
        const QString title = path + action->text().remove('&');
        action->menu() ? collect(action->menu()->actions(), title + " › ")
                       : commands_.push_back({action, title});
    }
}

/// Commands that can be run come first, and among them those that are found by their names.
void CommandSearch::filter() {
    const QStringList words = words_->text().split(' ', Qt::SkipEmptyParts);
    const auto holdsAll = [&](const QString& text) {
        return std::ranges::all_of(
            words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    std::multimap<std::pair<bool, bool>, int> found;
    for (int index = 0; index < std::ssize(commands_); ++index)
        if (const Command& command = commands_[index];
            holdsAll(command.path + ' ' +
                     QTextDocumentFragment::fromHtml(command.action->toolTip()).toPlainText()))
            found.insert({{!command.action->isEnabled(), !holdsAll(command.path)}, index});
    list_->clear();
    for (const auto& [rank, index] : found) {
        auto* row = new QTreeWidgetItem(
            list_,
            {commands_[index].path, commands_[index].action->shortcut().toString(QKeySequence::NativeText)});
        row->setData(0, Qt::UserRole, index);
        row->setDisabled(rank.first);
    }
    list_->setCurrentItem(list_->topLevelItem(0));
}

void CommandSearch::run() {
    const QTreeWidgetItem* row = list_->currentItem();
    if (!row || row->isDisabled())
        return;
    QMetaObject::invokeMethod(commands_.at(row->data(0, Qt::UserRole).toInt()).action, &QAction::trigger,
                              Qt::QueuedConnection);
    accept();
}

void CommandSearch::keyPressEvent(QKeyEvent* event) {
    const int step = (event->key() == Qt::Key_Down) - (event->key() == Qt::Key_Up);
    if (step == 0)
        return QDialog::keyPressEvent(event);
    if (QTreeWidgetItem* next = list_->topLevelItem(list_->currentIndex().row() + step))
        list_->setCurrentItem(next);
}

} // namespace hololoupe
