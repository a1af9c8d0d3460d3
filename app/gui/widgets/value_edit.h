#pragma once

#include <QLineEdit>

#include <functional>
#include <optional>

#include "core/document/document.h"

namespace hololoupe {

/// A field for one number or length. It takes a decimal point or comma, and explains what it refuses.
class ValueEdit : public QLineEdit {
    Q_OBJECT

public:
    /// Throws an exception to refuse the value.
    using Apply = std::function<void(double)>;

    static ValueEdit* forNumber(const QString& name, Apply apply);
    /// A number without a unit is taken in the unit on show, or that of `typical` while there is none.
    static ValueEdit* forLength(const QString& name, std::function<double()> typical, Apply apply);

    /// Like a length, except that it is in px² while the optics are stand-ins. It refers to the document for
    /// as long as it lives.
    static ValueEdit* forDepth(const QString& name, const Document& document, Apply apply);
    /// A number without a unit is taken in the unit that brings it nearest to `typical`, whatever is on show.
    /// Emptying the field applies 0.
    static ValueEdit* forOptics(const QString& name, double typical, Apply apply);

    /// Nothing leaves the field empty. What is being typed is left alone.
    void setValue(std::optional<double> value);

    QSize sizeHint() const override;

    /// Applies what is being typed in any such field, before a command uses the recipe.
    static void finishTyping();

private:
    ValueEdit(const QString& name, std::function<double()> typical, Apply apply);

    double parse() const;
    bool commit();
    void revert();
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

    std::function<double()> typical_; ///< Empty for a plain number.
    bool isOptical_ = false;
    const Optics* optics_ = nullptr; ///< Of a depth.
    Apply apply_;
    std::optional<double> value_;
};

} // namespace hololoupe
