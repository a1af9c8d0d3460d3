#pragma once

#include "app/gui/state/editor.h"
#include "app/gui/widgets/section.h"
#include "app/gui/widgets/value_edit.h"
#include "core/recipe/settings/setting.h"

class QCheckBox;
class QComboBox;

namespace hololoupe {

/// A section whose controls each make one edit of the recipe.
class RecipeSection : public Section {
    Q_OBJECT

public:
    RecipeSection(ObservedDocument& document, Editor& editor, const QString& name, const QString& title,
                  bool startsOpen = true);

protected:
    struct Text {
        QString name; ///< Of the widget.
        QString label;
        QString tip;
    };

    ValueEdit* addNumber(const Text& text, std::function<void(Recipe&, double)> apply);
    QCheckBox* addSwitch(const Text& text, std::function<void(Recipe&, bool)> apply);
    QComboBox* addChoice(const Text& text, const QStringList& items, std::function<void(Recipe&, int)> apply);

    /// Makes the plain control that the table of settings describes. It is shown while the setting suits the
    /// recipe, and while `isWanted` holds if that is given.
    void addSetting(std::string_view option, std::function<bool(const Recipe&)> isWanted = {});
    /// Makes those of a panel that have not been placed yet.
    void addOtherSettings(Setting::Panel panel);
    /// It follows the document by itself. Call it when something else changes which controls are wanted.
    void showSettings();

private:
    struct PlainControl {
        const Setting* setting;
        QWidget* widget;
        std::function<bool(const Recipe&)> isWanted;
    };

    QWidget* createControl(const Setting& setting);

    ObservedDocument& document_;
    Editor& editor_;
    std::vector<PlainControl> controls_;
};

/// Throws an Error for a fraction.
int wholeNumberOf(double number);

} // namespace hololoupe
