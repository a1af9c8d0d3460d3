#pragma once

#include "core/recipe/look.h"

#include <QImage>

namespace hololoupe {

/// Colours values on the processor, averaging whole areas so that fringes too fine to show fade rather than
/// alias. It keeps its memory from one picture to the next.
class Shrinker {
public:
    /// Paints a part of the picture as it would be at the size `whole`, which is no larger than its own.
    void paint(std::span<const float> values, QSize size, const Look& look, QSize whole, QRect part);

    const QImage& image() const { return image_; }

private:
    QImage image_;
    std::vector<float> sums_, sines_;
};

} // namespace hololoupe
