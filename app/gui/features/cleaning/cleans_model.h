#pragma once

#include "app/gui/features/cleaning/feature.h"

#include <QAbstractListModel>

namespace hololoupe {

/// The recipe's cleans as rows, each with a box that switches it on and off.
class CleansModel final : public QAbstractListModel {
    Q_OBJECT

public:
    CleansModel(const CleaningContext& context, QObject* parent);

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : rows_; }
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    void follow();

    const CleaningContext& context_;
    int rows_ = 0;
};

} // namespace hololoupe
