// SVG and PDF, which are written and never read.
#include "core/formats/format.h"

namespace hololoupe {

Format svgFormat() {
    return {.name = "SVG",
            .exported = {{.extensions = {".svg"},
                          .title = "SVG: a figure with vectors and text",
                          .keepsRecordBeside = true,
                          .drawing = Drawing::Svg}}};
}

Format pdfFormat() {
    return {.name = "PDF",
            .exported = {{.extensions = {".pdf"},
                          .title = "PDF: a figure with vectors and text",
                          .keepsRecordBeside = true,
                          .drawing = Drawing::Pdf}}};
}

} // namespace hololoupe
