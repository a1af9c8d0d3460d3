#pragma once

#include "app/options/syntax.h"
#include "core/base/length.h"
#include "core/base/value_text.h"
#include "core/export/figure.h"

namespace hololoupe {

/// --width and --dpi, which write into `page`.
inline std::vector<Option> pageOptions(Page& page) {
    const auto takeWidth = [&page](const std::string& text) {
        page.millimetres = 1e3 * parsePositive(text, parseLength);
        Page{page.millimetres, 72}.validate();
    };
    const auto takeResolution = [&page](const std::string& text) {
        page.dotsPerInch = parseAtLeast(1, text);
        page.validate();
    };
    return {{"--width", "LENGTH", "The figure's width on paper, such as 85mm", takeWidth},
            {"--dpi", "N", "Its dots an inch (default 300)", takeResolution}};
}

} // namespace hololoupe
