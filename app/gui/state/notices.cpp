#include "app/gui/state/notices.h"

namespace hololoupe {

void Notices::show(Notice notice) {
    if (notice.text.isEmpty())
        return clear(notice.topic);
    const auto earlier = std::ranges::find(notices_, notice.topic, &Notice::topic);
    if (earlier == notices_.end())
        notices_.push_back(std::move(notice));
    else if (earlier->text != notice.text)
        *earlier = std::move(notice);
    else
        return;
    emit changed();
}

void Notices::showWarnings(const QString& origin, const Warnings& warnings) {
    Warnings affected = std::exchange(warnings_[origin], warnings);
    if (affected == warnings)
        return;
    addWarnings(affected, warnings);
    Warnings present;
    for (const auto& [other, ofOther] : warnings_)
        addWarnings(present, ofOther);
    for (const Warning& each : affected) {
        QStringList texts;
        for (const auto& [code, text] : present)
            if (code == each.code)
                texts << QString::fromStdString(text);
        show({QString::fromStdString(each.code), Notice::Kind::Warning, texts.join(' ')});
    }
}

void Notices::show(const Warning& warning, const QString& actionName, std::function<void()> action) {
    show({QString::fromStdString(warning.code), Notice::Kind::Warning, QString::fromStdString(warning.text),
          actionName, std::move(action)});
}

void Notices::fail(const QString& text) {
    clear("failure"); // The same thing may fail twice, and should be told twice.
    show({"failure", Notice::Kind::Failure, text});
}

void Notices::succeed(const QString& text) {
    clear("failure");
    emit announced(text);
}

void Notices::clear(const QString& topic) {
    if (std::erase_if(notices_, [&](const Notice& notice) { return notice.topic == topic; }) > 0)
        emit changed();
}

void Notices::clearAll() {
    notices_.clear();
    warnings_.clear();
    emit changed();
}

void Notices::dismiss(const QString& topic) {
    for (Notice& notice : notices_)
        notice.dismissed |= notice.topic == topic;
    emit changed();
}

} // namespace hololoupe
