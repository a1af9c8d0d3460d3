#include "app/gui/shell/main_window.h"

#include "app/gui/canvas/guides_overlay.h"
#include "app/gui/canvas/move_tool.h"
#include "app/gui/shell/devices_dialog.h"
#include "app/gui/shell/edit_menu.h"
#include "app/gui/shell/help_menu.h"
#include "app/gui/shell/side_panel.h"
#include "app/gui/shell/status_bar.h"
#include "app/gui/shell/tool_menu.h"
#include "app/gui/shell/view_menu.h"
#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/actions.h"

#include "app/gui/shell/history_section.h"
#include "app/gui/widgets/notice_stack.h"
#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QToolBar>
#include <QVBoxLayout>

namespace hololoupe {

MainWindow::MainWindow(Workbench& bench, DisplayPath bestPath)
    : bench_(bench), stage_(new Stage(bench.forCanvas, bestPath, this)),
      sidePanel_(new SidePanel(bench.document)), column_(new QVBoxLayout) {
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setTabPosition(Qt::BottomDockWidgetArea, QTabWidget::West);
    setAcceptDrops(true);
    QApplication::instance()->installEventFilter(this);

    QToolBar& mainBar = createToolBar("mainBar", tr("Main bar"), Qt::TopToolBarArea);
    files_ = new FileMenu(bench, mainBar, this);
    edit_ = new EditMenu(bench, mainBar, this);
    view_ = new ViewMenu(bench, *stage_, mainBar, this);
    tools_ = new ToolMenu(bench, *stage_, createToolBar("toolBar", tr("Tools"), Qt::LeftToolBarArea), this);
    QDockWidget* side = createDock("settingsDock", tr("Settings"), new QWidget, Qt::RightDockWidgetArea);
    side->setTitleBarWidget(new QWidget);
    side->toggleViewAction()->setShortcut(tr("F9"));

    setCentralWidget(new QWidget);
    centralWidget()->setLayout(column_);
    column_->setContentsMargins({});
    column_->setSpacing(0);
    column_->addWidget(tools_->options());
    column_->addWidget(stage_, 1);
    placeNotices(*side);

    for (QMenu* menu : std::initializer_list<QMenu*>{files_, edit_, view_})
        menuBar()->addMenu(menu);
    tools_->add(new MoveTool(this));
    installFeatures();
    stage_->addOverlay(new GuidesOverlay(bench.forCanvas, this));
    sidePanel_->add(new HistorySection(bench.document));
    tools_->addSeparator();
    addCommand(*tools_, {"devices", tr("&Devices…")}, [this] { showDevices(); });
    menuBar()->addMenu(tools_);
    menuBar()->addMenu(new HelpMenu(*this));

    auto* status = new StatusBar(bench, *stage_);
    setStatusBar(status);

    connect(status, &StatusBar::deviceClicked, this, &MainWindow::showDevices);

    connect(&bench.document, &ObservedDocument::historyChanged, this, &MainWindow::showTitle);
    returnKeyboardAfterTyping();

    resize(QSize(1440, 960).boundedTo(screen()->availableSize() * 0.94));
    restoreGeometry(QSettings().value("window/geometry").toByteArray());
    restoreState(QSettings().value("window/layout").toByteArray());
    stage_->setFocus();
}

/// Under the settings, the notices neither cover the picture nor move it. They go under the picture only
/// while the settings are put away.
void MainWindow::placeNotices(QDockWidget& side) {
    auto* notices = new NoticeStack(bench_.notices);
    auto* beside = new QVBoxLayout(side.widget());
    beside->setContentsMargins({});
    beside->setSpacing(0);
    beside->addWidget(sidePanel_, 1);
    beside->addWidget(notices);
    // The dock is also hidden while the window is destroyed, when its members are gone.
    connect(side.toggleViewAction(), &QAction::toggled, notices,
            [column = column_, beside, notices](bool isShown) {
                (isShown ? beside : column)->addWidget(notices);
            });
}

QToolBar& MainWindow::createToolBar(const QString& name, const QString& title, Qt::ToolBarArea area) {
    auto* bar = new QToolBar(title);
    bar->setObjectName(name);
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->toggleViewAction()->setVisible(false);
    addToolBar(area, bar);
    return *bar;
}

QDockWidget* MainWindow::createDock(const QString& name, const QString& title, QWidget* content,
                                    Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(name);
    dock->setWidget(content);
    addDockWidget(area, dock);
    view_->addAction(dock->toggleViewAction());
    return dock;
}

/// The order is that in which the work goes.
void MainWindow::installFeatures() {
    installCamera(*this, bench_.forCamera);
    installRecording(*this, bench_.forRecording);
    installPhase(*this, bench_.forPhase);
    installDisplay(*this, bench_.forDisplay);
    installFocus(*this, bench_.forFocus);
    installCleaning(*this, bench_.forCleaning);
    installObjects(*this, bench_.forObjects);
    installFilter(*this, bench_.forFilter);
    installRegions(*this, bench_.forRegions);
    installSlices(*this, bench_.forSlices);
    installFilm(*this, bench_.forFilm);
    installParticles(*this, bench_.forParticles);
}

QList<QAction*> MainWindow::cropActions() const {
    return edit_->cropActions();
}

void MainWindow::addMenu(QMenu* menu) {
    menuBar()->addMenu(menu);
}

void MainWindow::addSection(Section* section) {
    sidePanel_->add(section);
}

void MainWindow::revealSection(Section* section) {
    sidePanel_->reveal(section);
}

void MainWindow::addBar(QWidget* bar) {
    column_->addWidget(bar);
}

QDockWidget* MainWindow::addDock(const QString& name, const QString& title, QWidget* content) {
    QDockWidget* dock = createDock(name, title, content, Qt::BottomDockWidgetArea);
    if (lastDock_)
        tabifyDockWidget(lastDock_, dock);
    dock->hide();
    content->setMinimumHeight(9 * fontMetrics().height());
    connect(dock->toggleViewAction(), &QAction::triggered, dock, [this, dock](bool isShown) {
        if (isShown)
            fitDock(dock);
    });
    return lastDock_ = dock;
}

void MainWindow::revealDock(QDockWidget* dock) {
    if (dock->isHidden()) {
        dock->show();
        fitDock(dock);
    }
    dock->raise();
}

void MainWindow::fitDock(QDockWidget* dock) {
    constexpr int roomForAChart = 200; // It does not shrink with the system's font.
    const int wanted = std::max(
        {roomForAChart, fontMetrics().height() * 11, dock->widget()->property("wantedHeight").toInt()});
    resizeDocks({dock}, {std::min(wanted, height() * 2 / 5)}, Qt::Vertical);
    dock->raise();
}

QAction* MainWindow::addTool(Tool* tool, QDockWidget* dock) {
    QAction* action = tools_->add(tool);
    // The dock opens when the tool is picked, since opening it in the middle of a drag would move the
    // picture.
    if (dock)
        connect(action, &QAction::triggered, dock, [this, dock] { revealDock(dock); });
    return action;
}

void MainWindow::setSpectrumTool(Tool* tool) {
    tools_->setSpectrumTool(tool);
}

/// So that the next key picks a tool or a view, rather than land in the field.
void MainWindow::returnKeyboardAfterTyping() {
    for (const QLineEdit* field : findChildren<QLineEdit*>()) {
        const auto moveOn = [this, field] {
            field->objectName() == "wavelength" && bench_.document.recipe().optics.pixel == 0
                ? void(focusNextChild())
                : stage_->setFocus();
        };
        connect(field, &QLineEdit::returnPressed, this, moveOn, Qt::QueuedConnection);
    }
}

void MainWindow::showTitle() {
    const ObservedDocument& document = bench_.document;
    const auto& file = document.recipeFile().empty() ? document.recipe().input : document.recipeFile();
    setWindowTitle(toText(file.filename()).replace("[*]", "[*][*]") + "[*]");
    setWindowModified(document.isModified());
}

void MainWindow::showDevices() {
    (new DevicesDialog(bench_, this))->open();
}

/// These keys work wherever the focus is, short of a field that takes text; a list would swallow them.
bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::WindowDeactivate && watched == this)
        bench_.viewState.setPeeking(false);
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::KeyRelease)
        return false;
    const auto* widget = qobject_cast<QWidget*>(watched);
    if (!widget || widget->window() != this || qobject_cast<QLineEdit*>(watched) ||
        qobject_cast<QMenuBar*>(watched))
        return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    if (key.key() == Qt::Key_B) {
        if (!key.isAutoRepeat())
            bench_.viewState.setPeeking(event->type() == QEvent::KeyPress);
        return true;
    }
    const bool isBracket = key.key() == Qt::Key_BracketLeft || key.key() == Qt::Key_BracketRight;
    if (isBracket && !qobject_cast<Canvas*>(watched)) {
        QKeyEvent copy(key.type(), key.key(), key.modifiers());
        static_cast<QObject&>(stage_->canvas()).event(&copy);
        return true;
    }
    return false;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Afterwards, since a question about unsaved edits would hold up the program that the file came from.
    std::vector<std::filesystem::path> dropped;
    for (const QUrl& url : event->mimeData()->urls())
        dropped.push_back(toPath(url.toLocalFile()));
    QMetaObject::invokeMethod(
        this, [this, dropped] { opener().open(dropped); }, Qt::QueuedConnection);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_->mayDiscard());
    QSettings().setValue("window/geometry", saveGeometry());
    QSettings().setValue("window/layout", saveState());
}

} // namespace hololoupe
