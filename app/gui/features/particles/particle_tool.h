#pragma once

#include "app/gui/canvas/tool.h"
#include "app/gui/features/particles/feature.h"

#include <QAction>

namespace hololoupe {

/// Selects a detection, or adds one that was missed.
class ParticleTool final : public Tool {
    Q_OBJECT

public:
    /// The buttons appear among its options.
    ParticleTool(const ParticlesContext& context, QList<QAction*> buttons, QObject* parent)
        : Tool(parent), context_(context), buttons_(std::move(buttons)) {}

    Description describe() const override;
    void addOptions(QToolBar& bar) override;
    bool press(const Pointer& pointer) override;

private:
    void addAt(Point point, bool searches);

    const ParticlesContext& context_;
    QList<QAction*> buttons_;
};

} // namespace hololoupe
