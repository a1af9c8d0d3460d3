#pragma once

#include "app/gui/features/objects/object_list.h"

#include <QListView>

namespace hololoupe {

/// The sharp picture of each object, with its scale bar. It shares the list's selection.
class Gallery : public QListView {
    Q_OBJECT

public:
    explicit Gallery(ObjectList& objects);

signals:
    /// The user has selected this object last.
    void chosen(std::size_t object);

private:
    void showSelection();

    ObjectList& objects_;
    bool isFollowing_ = false;
};

} // namespace hololoupe
