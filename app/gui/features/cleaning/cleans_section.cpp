#include "app/gui/features/cleaning/cleans_section.h"

#include "app/gui/features/cleaning/cleans_model.h"
#include "app/gui/widgets/icons.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QListView>
#include <QToolButton>

namespace hololoupe {

CleansSection::CleansSection(const CleaningContext& context)
    : Section("cleans", tr("Cleans"), true), context_(context),
      emptyHint_(faintLabel(tr("Press C and click an object to take it out."))), list_(new QListView),
      kind_(new QComboBox), z_(ValueEdit::forLength(
                                "selectedDepth", [&context] { return context.document.depthRange().to; },
                                setter(&Clean::z, tr("Change the depth of clean %1")))),
      radius_(ValueEdit::forNumber("selectedRadius", setter(&Clean::radius, tr("Resize clean %1")))) {
    list_->setObjectName("cleanList");
    list_->setModel(new CleansModel(context, this));
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setAccessibleName(tr("Cleans"));
    list_->setToolTip(tr("Double-click a clean to go to its depth"));
    kind_->setObjectName("selectedKind");
    kind_->addItems({titleOf(CleanKind::Remove), titleOf(CleanKind::Fill), titleOf(CleanKind::Zero)});
    QToolButton* remove = iconButton("delete", tr("Delete this clean"));
    kindRow_ = inRow({kind_, remove});
    form().addRow(emptyHint_);
    form().addRow(list_);
    addField(tr("Kind"), kindRow_, tr("What is done with the object inside."));
    addField(tr("Depth"), z_, tr("The plane in which the object is sharp."));
    addField(tr("Radius (px)"), radius_,
             tr("It should cover the object in its own plane, but not its rings."));

    everywhere_ = new QCheckBox(tr("In all frames"));
    everywhere_->setObjectName("selectedEverywhere");
    form().addRow(everywhere_);

    connect(everywhere_, &QCheckBox::clicked, this, [this](bool isEverywhere) {
        const std::optional<int> frame =
            isEverywhere ? std::nullopt : std::optional(context_.document.frame());
        if (const auto index = context_.viewState.marks().clean)
            context_.editor.editClean(*index, tr("Change the frames of clean %1").arg(*index + 1),
                                      [=](Clean& clean) { clean.frame = frame; });
    });
    connect(remove, &QToolButton::clicked, &context.editor, &Editor::deleteSelectedClean);
    connect(kind_, &QComboBox::activated, this, [this](int kind) {
        if (const auto index = context_.viewState.marks().clean)
            context_.editor.editClean(*index, tr("Change the kind of clean %1").arg(*index + 1),
                                      [=](Clean& clean) { clean.kind = static_cast<CleanKind>(kind); });
    });
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.isEmpty())
                    context_.viewState.mark(&Marks::clean, selected.first().top());
            });
    connect(list_, &QListView::activated, this, [this](const QModelIndex& index) {
        const Clean clean = context_.document.recipe().cleans.at(index.row());
        context_.document.setFrame(clean.frame.value_or(context_.document.frame()));
        context_.editor.goToDepth(clean.z);
    });
    connect(&context.viewState, &ViewState::marksChanged, this, &CleansSection::showSelection);
    connect(&context.document, &ObservedDocument::changed, this, &CleansSection::showSelection);
    showSelection();
}

ValueEdit::Apply CleansSection::setter(double Clean::*member, const QString& editName) {
    return [this, member, editName](double value) {
        if (const auto index = context_.viewState.marks().clean)
            context_.document.edit(editName.arg(*index + 1),
                                   [&](Recipe& recipe) { recipe.cleans.at(*index).*member = value; });
    };
}

void CleansSection::showSelection() {
    const std::vector<Clean>& cleans = context_.document.recipe().cleans;
    const std::optional<std::size_t> index = context_.viewState.marks().clean;
    const bool hasSelection = index && *index < cleans.size();
    emptyHint_->setVisible(cleans.empty());
    list_->setVisible(!cleans.empty());
    list_->setFixedHeight(std::clamp<int>(cleans.size(), 1, 5) * std::max(list_->sizeHintForRow(0), 1) +
                          2 * list_->frameWidth());
    for (QWidget* field : std::initializer_list<QWidget*>{kindRow_, z_, radius_})
        showField(field, hasSelection);
    everywhere_->setVisible(hasSelection && context_.document.frameCount() > 1);
    if (!hasSelection)
        return list_->clearSelection();
    list_->setCurrentIndex(list_->model()->index(static_cast<int>(*index), 0));
    kind_->setCurrentIndex(static_cast<int>(cleans[*index].kind));
    z_->setValue(cleans[*index].z);
    radius_->setValue(cleans[*index].radius);
    everywhere_->setChecked(!cleans[*index].frame);
}

} // namespace hololoupe
