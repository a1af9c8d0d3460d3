// What the samples of a frame tell about the camera that took it. A few thousand of them are enough.
#pragma once

#include "core/base/channel.h"
#include "core/base/image.h"

#include <span>

namespace hololoupe {

/// The mean of the finite samples, as an intensity.
double levelOf(const Image& frame);

/// The standard deviation of those samples, which fringes and objects raise.
double spreadOf(const Image& frame);

/// The channel that a laser lights, from the levels of red, green and blue: that of the wavelength if it is
/// known and lit, and else the brightest. Luma where all three are lit alike.
Channel litChannelOf(std::array<double, 3> levels, double wavelength);

/// The same among the pixels of a mosaic, where green stands in for luma.
Channel litChannelOf(const Image& frame, Mosaic mosaic, double wavelength);

/// A raw colour mosaic shows as two diagonal pixels of each four that agree, beside others that do not. Only
/// the wavelength can tell red from blue, so without one the brighter is called red.
Mosaic mosaicOf(const Image& frame, double wavelength);

/// What lifts frames from which a background was subtracted well clear of 0. It is 0 for all other frames.
double pedestalFor(std::span<const std::shared_ptr<const Image>> frames);

} // namespace hololoupe
