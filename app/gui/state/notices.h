#pragma once

#include "core/base/warning.h"

#include <QObject>

#include <functional>
#include <map>
#include <vector>

namespace hololoupe {

struct Notice {
    enum class Kind { Advice, Warning, Failure };

    QString topic; ///< A notice replaces the last one of its topic. That of a warning is its code.
    Kind kind = Kind::Advice;
    QString text; ///< Always shown as plain text.
    QString actionName;
    std::function<void()> action;
    bool dismissed = false;
};

/// What the window has to tell, without ever blocking it.
class Notices : public QObject {
    Q_OBJECT

public:
    /// Empty text clears the topic. A notice that was dismissed stays so while it says the same.
    void show(Notice notice);
    /// Shows the present warnings of one origin, and takes down its earlier ones.
    void showWarnings(const QString& origin, const Warnings& warnings);
    /// A warning with a button for its remedy.
    void show(const Warning& warning, const QString& actionName, std::function<void()> action);
    void fail(const QString& text);
    /// Tells good news, which puts an earlier failure out of date.
    void succeed(const QString& text);
    void clear(const QString& topic);
    void clearAll();
    void dismiss(const QString& topic);

    const std::vector<Notice>& all() const { return notices_; }

signals:
    void changed();
    /// Good news, for the status bar.
    void announced(const QString& text);

private:
    std::vector<Notice> notices_;
    std::map<QString, Warnings> warnings_; ///< By their origin.
};

} // namespace hololoupe
