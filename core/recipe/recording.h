#pragma once

#include "core/base/image.h"

#include <memory>

namespace hololoupe {

/// The pixels that a recipe is applied to. Images never change, so the engine tells them apart by address.
struct Recording {
    std::shared_ptr<const Image> frame;
    std::shared_ptr<const Image> background; ///< May be null.
    std::shared_ptr<const Image> dark;       ///< May be null.
    int index = 0;                           ///< Of the frame in its film.
    /// Phase shifting: the whole set that the frame belongs to.
    std::vector<std::shared_ptr<const Image>> shifted;
    /// Off-axis: the frame that speaks for the film, in which the carrier is found so that it is the same for
    /// all. May be null.
    std::shared_ptr<const Image> first;
    /// How many frames of the film itself the background is an average of; 0 for any other background.
    int averagedFrames = 0;

    bool operator==(const Recording&) const = default;
};

} // namespace hololoupe
