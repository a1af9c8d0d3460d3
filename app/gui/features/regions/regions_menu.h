#pragma once

#include "app/gui/features/regions/region_tool.h"

#include <QMenu>

namespace hololoupe {

/// The shapes to draw, and what can be done with the regions.
class RegionsMenu : public QMenu {
    Q_OBJECT
public:
    RegionsMenu(const RegionsContext& context, QWidget* window);

    /// The tool gets a button for each, and then these further ones.
    void addShapesOf(RegionTool& tool, const QList<QAction*>& further);
    QAction* measureFilmAction() const { return measureFilm_; }
    void rename();

signals:
    void producedResults();

private:
    void selectAll();
    void calibrate();
    void measureFilm();
    void importRegions();
    void exportRegions();
    void showState();

    const RegionsContext& context_;
    QMenu* shapes_;
    QAction *rename_, *calibrate_, *measureFilm_, *import_;
    QList<QAction*> forAny_;
};

} // namespace hololoupe
