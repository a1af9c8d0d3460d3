#pragma once

#include "app/gui/canvas/tool.h"
#include "app/gui/features/objects/feature.h"

#include <QAction>

namespace hololoupe {

/// Outlines and numbers the objects of the frame on show.
class ObjectOutlines final : public Overlay {
    Q_OBJECT

public:
    ObjectOutlines(const ObjectsContext& context, QObject* parent);

    void paint(QPainter& painter, const Backdrop& backdrop) const override;

private:
    const ObjectsContext& context_;
};

/// Selects objects by their outlines. Its options are the buttons that search.
class ObjectTool final : public Tool {
    Q_OBJECT

public:
    ObjectTool(const ObjectsContext& context, QList<QAction*> searches, QObject* parent)
        : Tool(parent), context_(context), searches_(std::move(searches)) {}

    Description describe() const override;
    void addOptions(QToolBar& bar) override;
    bool press(const Pointer& pointer) override;

private:
    const ObjectsContext& context_;
    QList<QAction*> searches_;
};

} // namespace hololoupe
