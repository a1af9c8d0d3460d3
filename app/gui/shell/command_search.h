#pragma once

#include <QDialog>

class QLineEdit;
class QMainWindow;
class QTreeWidget;

namespace hololoupe {

/// Finds any command of the menus by words of its name or its tip, and runs it.
class CommandSearch : public QDialog {
    Q_OBJECT
public:
    explicit CommandSearch(QMainWindow& window);

private:
    struct Command {
        QAction* action;
        QString path;
    };

    void collect(const QList<QAction*>& actions, const QString& path);
    void filter();
    void run();
    void keyPressEvent(QKeyEvent* event) override;

    std::vector<Command> commands_;
    QLineEdit* words_;
    QTreeWidget* list_;
};

} // namespace hololoupe
