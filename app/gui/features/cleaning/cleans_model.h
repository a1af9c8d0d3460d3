#pragma once

#include "app/gui/features/cleaning/feature.h"

#include <QAbstractListModel>

namespace hololoupe {

/// The recipe's cleans as rows, each with a box that switches it on and off. A series has one row, for its
/// clean that is nearest to the frame shown.
class CleansModel final : public QAbstractListModel {
    Q_OBJECT

public:
    CleansModel(const CleaningContext& context, QObject* parent);

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(cleans_.size());
    }
    /// Between a row and the index of its clean in the recipe.
    std::size_t cleanAt(int row) const { return cleans_.at(row); }
    int rowOf(std::size_t clean) const { return clean < numbers_.size() ? numbers_[clean] - 1 : -1; }
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    void follow();

    const CleaningContext& context_;
    std::vector<std::size_t> cleans_; ///< By row.
    std::vector<int> numbers_;        ///< By clean.
};

} // namespace hololoupe
