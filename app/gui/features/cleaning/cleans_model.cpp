#include "app/gui/features/cleaning/cleans_model.h"

#include "app/gui/state/qt_text.h"

namespace hololoupe {

CleansModel::CleansModel(const CleaningContext& context, QObject* parent)
    : QAbstractListModel(parent), context_(context) {
    connect(&context.document, &ObservedDocument::changed, this, &CleansModel::follow);
}

Qt::ItemFlags CleansModel::flags(const QModelIndex& index) const {
    return QAbstractListModel::flags(index) | Qt::ItemIsUserCheckable;
}

QVariant CleansModel::data(const QModelIndex& index, int role) const {
    const std::vector<Clean>& cleans = context_.document.recipe().cleans;
    if (cleanAt(index.row()) >= cleans.size())
        return {};
    const Clean& clean = cleans[cleanAt(index.row())];
    if (role == Qt::CheckStateRole)
        return clean.enabled ? Qt::Checked : Qt::Unchecked;
    if (role != Qt::DisplayRole)
        return {};
    const QString place = clean.series  ? tr("followed")
                          : clean.frame ? tr("frame %1").arg(*clean.frame)
                          : clean.stroke.empty()
                              ? QString("%1, %2").arg(qRound(clean.centre.x)).arg(qRound(clean.centre.y))
                              : tr("stroke");
    const QString depth = depthLabel(context_.document.recipe().optics, clean.z, 3);
    const bool isUsual = clean.kind == context_.document.recipe().kind().defaultClean();
    return tr("%1  %2  (%3)")
        .arg(index.row() + 1)
        .arg(isUsual ? depth : tr("%1 at %2").arg(titleOf(clean.kind), depth), place);
}

bool CleansModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const bool enabled = value.toInt() == Qt::Checked;
    if (role != Qt::CheckStateRole)
        return false;
    if (!context_.viewState.marks().holdsClean(cleanAt(index.row())))
        context_.viewState.mark(&Marks::cleans, {cleanAt(index.row())});
    return context_.editor.editSelectedCleans(
        enabled ? tr("Switch %1 on") : tr("Switch %1 off"), [=](Clean& clean) { clean.enabled = enabled; },
        Editor::Reach::WholeSeries);
}

void CleansModel::follow() {
    const std::vector<Clean>& all = context_.document.recipe().cleans;
    const auto framesAway = [&](std::size_t index) {
        return std::abs(all[index].frame.value_or(0) - context_.document.frame());
    };
    numbers_ = layerNumbersOf(all);
    std::vector<std::size_t> shown;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (rowOf(index) == std::ssize(shown))
            shown.push_back(index);
        else if (std::size_t& other = shown[rowOf(index)]; framesAway(index) < framesAway(other))
            other = index;
    }
    const bool hasOtherRows = shown.size() != cleans_.size();
    if (hasOtherRows)
        beginResetModel();
    cleans_ = std::move(shown);
    if (hasOtherRows)
        endResetModel();
    else if (!cleans_.empty())
        emit dataChanged(index(0), index(rowCount({}) - 1));
}

} // namespace hololoupe
