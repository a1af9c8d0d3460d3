#include "app/gui/widgets/value_edit.h"

#include "app/gui/state/qt_text.h"
#include "core/base/error.h"

#include <QApplication>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QTimer>
#include <QToolTip>

namespace hololoupe {

ValueEdit* ValueEdit::forNumber(const QString& name, Apply apply) {
    return new ValueEdit(name, nullptr, std::move(apply));
}

ValueEdit* ValueEdit::forLength(const QString& name, std::function<double()> typical, Apply apply) {
    return new ValueEdit(name, std::move(typical), std::move(apply));
}

ValueEdit* ValueEdit::forDepth(const QString& name, const Document& document, Apply apply) {
    ValueEdit* field = forLength(
        name, [&document] { return document.depthRange().to; }, std::move(apply));
    field->optics_ = &document.recipe().optics;
    return field;
}

ValueEdit* ValueEdit::forOptics(const QString& name, double typical, Apply apply) {
    ValueEdit* field = forLength(
        name, [typical] { return typical; }, std::move(apply));
    field->isOptical_ = true;
    return field;
}

ValueEdit::ValueEdit(const QString& name, std::function<double()> typical, Apply apply)
    : typical_(std::move(typical)), apply_(std::move(apply)) {
    setObjectName(name);
}

void ValueEdit::setValue(std::optional<double> value) {
    if (std::exchange(value_, value) != value ? !hasFocus() || !isModified() : !isModified())
        revert();
}

QSize ValueEdit::sizeHint() const {
    return {fontMetrics().horizontalAdvance("-888.888 mm") + 12, QLineEdit::sizeHint().height()};
}

double ValueEdit::parse() const {
    const std::string typed = text().trimmed().toStdString();
    if (const QStringList fraction = text().split('/'); !typical_ && fraction.size() == 2) {
        const double divisor = parseNumber(fraction[1].trimmed().toStdString());
        if (divisor == 0)
            throw Error("{}", tr("Nothing can be divided by 0.").toStdString());
        return parseNumber(fraction[0].trimmed().toStdString()) / divisor;
    }
    if (!typical_) // Objectives are labelled "40x".
        return parseNumber(text().trimmed().remove(QRegularExpression("[xX×]$")).toStdString());
    if (optics_ && optics_->usesStandIns && !optics_->known())
        return parseNumber(text().remove(QRegularExpression("px[²2]?")).trimmed().toStdString()) /
               optics_->ringAreaPerDepth();
    if (typed.empty() && isOptical_)
        return 0;
    if (typed.empty() || !std::isdigit(static_cast<unsigned char>(typed.back())))
        return parseLength(typed);
    if (isOptical_)
        return lengthNear(typical_(), typed);
    return parseLength(typed + std::string(unitFor(value_.value_or(0) != 0 ? *value_ : typical_()).symbol));
}

bool ValueEdit::commit() {
    try {
        if (isModified())
            apply_(parse());
        revert();
        return true;
    } catch (const Error& error) {
        QPalette refused;
        refused.setColor(QPalette::Text, QColor(0xe5534b));
        setPalette(refused);
        // Later, since the change of focus that may have led here would close it at once.
        QTimer::singleShot(50, this, [this, tip = plainTip(explain(error))] {
            QToolTip::showText(mapToGlobal(QPoint(0, height() / 2)), tip, this, {}, 5000);
        });
        return false;
    }
}

void ValueEdit::revert() {
    setText(!value_    ? ""
            : optics_  ? depthLabel(*optics_, *value_, optics_->known() ? 6 : 4)
            : typical_ ? lengthText(*value_, 6)
                       : QString::number(*value_, 'g', 6));
    setPalette({});
}

bool ValueEdit::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && isModified() &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    // Undo belongs to the document, unless there is typing to undo.
    if (event->type() == QEvent::ShortcutOverride && !isModified()) {
        const auto& key = *static_cast<QKeyEvent*>(event);
        if (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo))
            return false;
    }
    return QLineEdit::event(event);
}

void ValueEdit::finishTyping() {
    if (auto* typing = qobject_cast<ValueEdit*>(QApplication::focusWidget()))
        typing->commit();
}

void ValueEdit::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && isModified())
        return revert();
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        return QLineEdit::keyPressEvent(event);
    if (!commit())
        return;
    selectAll();
    emit returnPressed();
}

void ValueEdit::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    // After the click that gave the focus has placed the cursor.
    QTimer::singleShot(0, this, [this] {
        if (hasFocus() && !isModified())
            selectAll();
    });
}

void ValueEdit::focusOutEvent(QFocusEvent* event) {
    const bool isPassing =
        event->reason() == Qt::PopupFocusReason || event->reason() == Qt::ActiveWindowFocusReason;
    if (!isPassing)
        commit(); // What is refused stays, in red, rather than pass for accepted.
    QLineEdit::focusOutEvent(event);
}

} // namespace hololoupe
