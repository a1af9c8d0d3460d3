#include "app/gui/features/recipe_section.h"

#include "app/gui/widgets/actions.h"
#include <QCheckBox>
#include <QComboBox>

namespace hololoupe {

RecipeSection::RecipeSection(ObservedDocument& document, Editor& editor, const QString& name,
                             const QString& title, bool startsOpen)
    : Section(name, title, startsOpen), document_(document), editor_(editor) {
    connect(&document, &ObservedDocument::changed, this, &RecipeSection::showSettings);
}

ValueEdit* RecipeSection::addNumber(const Text& text, std::function<void(Recipe&, double)> apply) {
    ValueEdit* field = ValueEdit::forNumber(text.name, [this, text, apply = std::move(apply)](double value) {
        document_.edit(tr("Change %1").arg(text.label), [&](Recipe& recipe) { apply(recipe, value); });
    });
    addField(text.label, field, text.tip);
    return field;
}

QCheckBox* RecipeSection::addSwitch(const Text& text, std::function<void(Recipe&, bool)> apply) {
    auto* box = new QCheckBox(text.label);
    box->setObjectName(text.name);
    box->setToolTip("<qt>" + text.tip + "</qt>");
    connect(box, &QCheckBox::clicked, this, [this, text, apply = std::move(apply)](bool isOn) {
        editor_.edit(tr("Switch %1").arg(text.label), [&](Recipe& recipe) { apply(recipe, isOn); });
    });
    form().addRow(box);
    return box;
}

QComboBox* RecipeSection::addChoice(const Text& text, const QStringList& items,
                                    std::function<void(Recipe&, int)> apply) {
    auto* box = new QComboBox;
    box->setObjectName(text.name);
    box->addItems(items);
    connect(box, &QComboBox::activated, this, [this, text, apply = std::move(apply)](int index) {
        editor_.edit(tr("Change %1").arg(text.label), [&](Recipe& recipe) { apply(recipe, index); });
    });
    addField(text.label, box, text.tip);
    return box;
}

void RecipeSection::addSetting(std::string_view option, std::function<bool(const Recipe&)> isWanted) {
    const Setting& setting = settingNamed(option);
    controls_.push_back({&setting, createControl(setting), std::move(isWanted)});
}

void RecipeSection::addOtherSettings(Setting::Panel panel) {
    for (const Setting& setting : recipeSettings())
        if (setting.control.panel == panel &&
            std::ranges::count(controls_, &setting, &PlainControl::setting) == 0)
            addSetting(setting.option);
    showSettings();
}

QWidget* RecipeSection::createControl(const Setting& setting) {
    using Type = SettingValue::Type;
    const Setting::Control& control = setting.control;
    const Text text{QString::fromStdString(setting.option), control.title,
                    control.tip ? control.tip : setting.help.c_str()};
    if (setting.value.type == Type::Switch)
        return addSwitch(
            text, [&setting](Recipe& recipe, bool isOn) { setting.apply(recipe, isOn ? "on" : "off"); });
    if (setting.value.type == Type::Choice) {
        QStringList labels;
        for (const std::string& choice : setting.value.choices)
            labels << (control.labels.empty() ? choice.c_str() : control.labels.at(labels.size()));
        return addChoice(text, labels, [&setting](Recipe& recipe, int index) {
            setting.apply(recipe, setting.value.choices[index]);
        });
    }
    if (setting.value.type != Type::Length)
        return addNumber(text, [&setting](Recipe& recipe, double number) {
            setting.apply(recipe, fmt::format("{}", number));
        });
    const auto apply = [this, text, &setting](double metres) {
        document_.edit(tr("Change %1").arg(text.label),
                       [&](Recipe& recipe) { setting.apply(recipe, exactLength(metres)); });
    };
    ValueEdit* field = ValueEdit::forLength(
        text.name, [] { return 1e-6; }, apply);
    addField(text.label, field, text.tip);
    return field;
}

void RecipeSection::showSettings() {
    const Recipe& recipe = document_.recipe();
    for (const auto& [setting, widget, isWanted] : controls_) {
        const bool isShown = setting->suits(recipe) && (!isWanted || isWanted(recipe));
        const RecipeJson value = setting->value.write(recipe, {});
        if (auto* box = qobject_cast<QCheckBox*>(widget)) {
            box->setChecked(value.get<bool>());
            box->setVisible(isShown);
            continue;
        }
        if (auto* list = qobject_cast<QComboBox*>(widget)) {
            const std::vector<std::string>& choices = setting->value.choices;
            list->setCurrentIndex(
                static_cast<int>(std::ranges::find(choices, value.get<std::string>()) - choices.begin()));
        } else {
            static_cast<ValueEdit*>(widget)->setValue(value.is_number() ? std::optional(value.get<double>())
                                                                        : std::nullopt);
        }
        showField(widget, isShown);
    }
}

int wholeNumberOf(double number) {
    if (number != std::round(number) || std::abs(number) > 1e9)
        throw Error("{}", RecipeSection::tr("This must be a whole number.").toStdString());
    return static_cast<int>(number);
}

} // namespace hololoupe
