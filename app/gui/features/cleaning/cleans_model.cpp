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
    if (index.row() >= std::ssize(cleans))
        return {};
    const Clean& clean = cleans[index.row()];
    if (role == Qt::CheckStateRole)
        return clean.enabled ? Qt::Checked : Qt::Unchecked;
    if (role != Qt::DisplayRole)
        return {};
    const QString place = clean.frame ? tr("frame %1").arg(*clean.frame)
                          : clean.stroke.empty()
                              ? QString("%1, %2").arg(qRound(clean.centre.x)).arg(qRound(clean.centre.y))
                              : tr("stroke");
    return tr("%1  %2 at %3  (%4)")
        .arg(index.row() + 1)
        .arg(titleOf(clean.kind), lengthText(clean.z, 3), place);
}

bool CleansModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const bool enabled = value.toInt() == Qt::Checked;
    const QString name = enabled ? tr("Switch clean %1 on") : tr("Switch clean %1 off");
    return role == Qt::CheckStateRole &&
           context_.editor.editClean(index.row(), name.arg(index.row() + 1),
                                     [=](Clean& clean) { clean.enabled = enabled; });
}

void CleansModel::follow() {
    const int rows = static_cast<int>(context_.document.recipe().cleans.size());
    if (rows != rows_) {
        beginResetModel();
        rows_ = rows;
        endResetModel();
    } else if (rows > 0) {
        emit dataChanged(index(0), index(rows - 1));
    }
}

} // namespace hololoupe
