#pragma once

namespace hololoupe {

/// The set-up that recorded a hologram. Lengths are in metres, and 0 means not known yet.
struct Optics {
    double wavelength = 0; ///< In vacuum.
    double pixel = 0;      ///< The width of a pixel on the camera.
    double magnification = 1;
    double index = 1;          ///< Of the medium around the objects.
    double sourceDistance = 0; ///< From a point source to the sensor; 0 for a plane wave.
    double pixelY = 0;         ///< The height of a pixel on the camera; 0 for square pixels.
    /// Refocusing depends almost only on λz / pixel², so stand-ins serve for what is not known. Lengths are
    /// then told in pixels.
    bool usesStandIns = false;

    bool known() const { return wavelength > 0 && pixel > 0; }
    bool canPropagate() const { return known() || usesStandIns; }
    /// Without a point source.
    Optics inPlaneWave() const { return {wavelength, pixel, magnification, index, 0, pixelY, usesStandIns}; }
    /// With pixels that are wider by this factor, and higher too.
    Optics coarserBy(double factor) const;
    /// The distance between columns, in the object's space.
    double pitch() const {
        return pixel == 0 && usesStandIns ? 4 * mediumWavelength() : pixel / magnification;
    }
    /// The distance between rows, in the object's space.
    double pitchY() const { return pitch() * pixelAspect(); }
    /// A pixel's height over its width; 1 while the width is not known.
    double pixelAspect() const { return pixel > 0 && pixelY > 0 ? pixelY / pixel : 1; }
    double mediumWavelength() const {
        return (wavelength == 0 && usesStandIns ? 500e-9 : wavelength) / index;
    }
    /// The square of an object's first ring in pixels, λz / pixel², for each metre of its depth.
    double ringAreaPerDepth() const { return mediumWavelength() / (pitch() * pitch()); }

    /// How much a point source magnifies the plane `z`; 1 in a plane wave.
    double sourceMagnification(double z) const {
        return sourceDistance > 0 ? sourceDistance / (sourceDistance - z) : 1;
    }
    /// Where the magnified object would give the same hologram in a plane wave (the Fresnel scaling theorem).
    double planeWaveDepth(double z) const { return z * sourceMagnification(z); }
    /// The inverse of that.
    double trueDepth(double planeWaveZ) const {
        return sourceDistance > 0 ? planeWaveZ * sourceDistance / (sourceDistance + planeWaveZ) : planeWaveZ;
    }

    /// A plane wave whose angular spectrum takes the plane `z` to the sensor as the point source's wave does,
    /// also for steep rays. Its pixels are this many times finer, and the plane is nearer by the square of
    /// that.
    double steepnessAt(double z) const;

    /// How many pixels sideways the rings of an object at `z` reach, for rays no steeper than `maxSine`.
    /// Oblong pixels are counted along their shorter side.
    double ringReach(double z, double maxSine) const;
    /// The same, in another plane than the sensor's.
    double ringReachIn(double plane, double z, double maxSine) const {
        return inPlaneWave().ringReach(planeWaveDepth(z) - planeWaveDepth(plane), maxSine);
    }

    bool operator==(const Optics&) const = default;
};

} // namespace hololoupe
