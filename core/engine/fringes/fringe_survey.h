// How the fringes of one sideband are spread over a hologram, which its spectrum does not show.
#pragma once

#include "core/engine/wave.h"

#include <complex>

namespace hololoupe {

class FringeSurvey {
public:
    /// `sideband` is the wave of the real `hologram`, in the hologram's units. Waits for the device.
    FringeSurvey(Device& device, const Wave& hologram, const Wave& sideband);

    /// The fringes' amplitude over the level of the light, in the part of the frame that has fringes.
    double depth() const;

    /// True where the fringes come from a second beam: they cover the lit part of the frame, or else there
    /// is more light wherever they are. The fringes of an in-line grating or fibre add no light.
    bool comeFromSecondBeam() const;

    /// True where most of the wave is speckle or noise.
    bool isSpeckled() const;

    /// How sharply the fringes are bent where they are bent most, in radians from one cell to the next.
    double sharpestBend() const;

    /// True where objects bend the fringes much more than they change the level of the light.
    bool showPhaseObjects() const;

    /// The correlation between the moduli of two waves of one size. It is near 1 for the same speckle.
    double likenessTo(const FringeSurvey& other) const;

private:
    struct Cell {
        double level = 0;
        double power = 0, squaredPower = 0;
        std::complex<double> across, down; ///< The mean steps of the wave, whose angles are its slopes.
        bool hasFringes = false;
    };

    /// Second differences from cell to cell, which ignore a tilt.
    struct Bends {
        std::vector<double> ofPhase, ofLevel;
    };

    Bends bends() const;
    bool isLit(const Cell& cell) const { return cell.level > leastLevel_; }
    bool addLight() const;

    Size grid_, cellSize_;
    std::vector<Cell> cells_;
    double leastLevel_ = 0;
    std::vector<double> moduli_; ///< Of some thousand pixels.
};

} // namespace hololoupe
