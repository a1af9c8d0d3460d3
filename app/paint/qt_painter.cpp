#include "app/paint/qt_painter.h"

#include "app/paint/figure_layout.h"
#include "app/paint/page.h"
#include "app/paint/tile.h"

namespace hololoupe {
namespace {

class QtPainter final : public Painter {
public:
    Bitmap paint(const Figure& figure) const override {
        const FigureLayout layout(figure.panels, figure.page);
        return paintSheet(layout.size(), [&](QPainter& painter) { layout.draw(painter); });
    }

    std::string draw(const Figure& figure, Drawing format) const override {
        Page page = figure.page;
        if (page.millimetres == 0)
            page.millimetres = columnMillimetres * static_cast<double>(figure.panels.size());
        const FigureLayout layout(figure.panels, page);
        return drawSheet(layout.size(), page.dotsPerInch, format,
                         [&](QPainter& painter) { layout.draw(painter); });
    }

    Bitmap contactSheet(std::span<const Tile> tiles) const override {
        constexpr QSize cell(220, 244);
        const int count = std::max(static_cast<int>(tiles.size()), 1),
                  columns = std::min(count, static_cast<int>(std::ceil(std::sqrt(1.4 * count))));
        return paintSheet(
            {columns * cell.width(), (count + columns - 1) / columns * cell.height()},
            [&](QPainter& painter) {
                painter.setFont(figureFont(12));
                for (int index = 0; index < std::ssize(tiles); ++index) {
                    painter.setPen(Qt::black);
                    drawTile(
                        painter,
                        QRect(QPoint(index % columns * cell.width(), index / columns * cell.height()), cell),
                        tiles[index]);
                }
            });
    }
};

} // namespace

const Painter& qtPainter() {
    static const QtPainter painter;
    return painter;
}

} // namespace hololoupe
