#include "core/export/figure.h"

namespace hololoupe {

void Page::validate() const {
    constexpr double narrowest = 20, widest = 2000, coarsest = 50, finest = 2400;
    constexpr int mostDots = 16384;
    if (millimetres != 0 && !(millimetres >= narrowest && millimetres <= widest))
        throw Error("a figure's width must lie between {} and {} mm, not {:g} mm", narrowest, widest,
                    millimetres);
    if (!(dotsPerInch >= coarsest && dotsPerInch <= finest))
        throw Error("a figure's resolution must lie between {} and {} dots an inch, not {:g}", coarsest,
                    finest, dotsPerInch);
    if (dots() > mostDots)
        throw Error("a figure of {} dots across is over the limit of {}", dots(), mostDots);
}

bool Figure::isBare() const {
    const Panel& panel = panels.front();
    return panels.size() == 1 && page.millimetres == 0 && panel.pitch == 0 && !panel.colourBar &&
           panel.caption.empty() && panel.stamp.empty() && panel.marks.empty();
}

} // namespace hololoupe
