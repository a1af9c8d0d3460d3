#include "app/gui/features/objects/gallery.h"

#include "app/paint/drawing.h"
#include "app/paint/tile.h"
#include "core/export/object_files.h"

#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace hololoupe {
namespace {

class GalleryModel final : public QAbstractListModel {
public:
    GalleryModel(const ObjectList& objects, QObject* parent) : QAbstractListModel(parent), objects_(objects) {
        connect(&objects, &ObjectList::changed, this, [this] {
            beginResetModel();
            endResetModel();
        });
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(objects_.shown().size());
    }
    QVariant data(const QModelIndex& index, int role) const override {
        return role == Qt::AccessibleTextRole
                   ? Gallery::tr("Object %1").arg(objects_.shown().at(index.row()).number)
                   : QVariant();
    }

private:
    const ObjectList& objects_;
};

class TileDelegate final : public QStyledItemDelegate {
public:
    TileDelegate(const ObjectList& objects, QObject* parent)
        : QStyledItemDelegate(parent), objects_(objects) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        const int line = option.fontMetrics.height();
        return {13 * line / 2, 7 * line};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const bool isSelected = option.state & QStyle::State_Selected;
        painter->save();
        if (isSelected)
            painter->fillRect(option.rect, markColour);
        QFont small = option.font;
        small.setPointSizeF(0.85 * small.pointSizeF());
        painter->setFont(small);
        painter->setPen(isSelected ? Qt::black : option.palette.color(QPalette::Text));
        drawTile(*painter, option.rect,
                 tileOf(objects_.shown().at(index.row()), objects_.frames().size() > 1));
        painter->restore();
    }

private:
    const ObjectList& objects_;
};

} // namespace

Gallery::Gallery(ObjectList& objects) : objects_(objects) {
    setObjectName("gallery");
    setAccessibleName(tr("Gallery"));
    setModel(new GalleryModel(objects, this));
    setItemDelegate(new TileDelegate(objects, this));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setSelectionMode(ExtendedSelection);
    setVerticalScrollMode(ScrollPerPixel);
    connect(&objects, &ObjectList::selectionChanged, this, &Gallery::showSelection);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& added) {
                if (isFollowing_)
                    return;
                const QScopedValueRollback leading(isFollowing_, true);
                std::vector<std::size_t> selected;
                for (const QModelIndex& index : selectionModel()->selectedRows())
                    selected.push_back(index.row());
                objects_.select(selected);
                if (!added.isEmpty())
                    emit chosen(added.back().bottom());
            });
}

void Gallery::showSelection() {
    if (isFollowing_)
        return;
    const QScopedValueRollback following(isFollowing_, true);
    QItemSelection rows;
    for (const std::size_t object : objects_.selected())
        rows.select(model()->index(static_cast<int>(object), 0), model()->index(static_cast<int>(object), 0));
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (!rows.isEmpty())
        scrollTo(rows.back().topLeft());
}

} // namespace hololoupe
