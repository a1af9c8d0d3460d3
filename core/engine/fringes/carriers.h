// Tells carriers from the other islands of a spectrum, by where they lie to each other.
#pragma once

#include "core/engine/fringes/spectrum_islands.h"

namespace hololoupe {

/// Coarser fringes, of 25 pixels, cannot be told from the objects.
inline constexpr double lowestCarrier = 0.04;

/// The islands that could be the carrier of an off-axis hologram, strongest first. This leaves out what is
/// weak or coarse, the orders of a grating, and the harmonics and satellites of a carrier.
std::vector<Island> possibleCarriers(const std::vector<Island>& islands);

/// Two references also interfere with each other, at the difference of their carriers. Of three such
/// carriers, this returns the one whose fringes no object bends, or else the weakest. They come strongest
/// first.
std::optional<std::size_t> crossTermAmong(const std::vector<Frequency>& carriers,
                                          const std::vector<double>& bends);

/// Of the two mirror images, the one with a positive x. Where x is too near to 0 or to the Nyquist limit for
/// its sign to be the same in every frame, it is the one with a positive y.
Frequency conventionalSide(Frequency carrier, double uncertainty);

} // namespace hololoupe
