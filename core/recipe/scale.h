// What a pixel and a value of a picture stand for.
#pragma once

#include "core/recipe/detection.h"
#include "core/recipe/recipe.h"

namespace hololoupe {

/// The grid of the Fresnel transform: the sensor, widened along one axis to a square in metres. The pixels of
/// its planes are therefore square, whatever the camera's are.
Size fresnelGridOf(const Optics& optics, Size size);

/// The pixels of a whole plane. They are the sensor's, except that a Fresnel plane covers its whole grid.
/// That plane keeps the sensor's middle pixel, so its first row or column may be negative.
Region planeRegionOf(const Recipe& recipe, Size size);

/// Where both propagators give the same pixels. The angular spectrum is well sampled nearer than this, and
/// the Fresnel transform beyond. In a plane wave.
double criticalDepth(const Optics& optics, Size size);

/// How the pixels of the plane z lie among the objects.
class PlaneScale {
public:
    PlaneScale(const Recipe& recipe, Size size, double z);

    /// The width of a pixel, in metres; 0 when not known.
    double pitch() const { return pitch_; }
    /// The height of a pixel, likewise.
    double pitchY() const { return pitchY_; }
    /// The side of a square with a pixel's area, which turns a radius in pixels into metres.
    double meanPitch() const;
    /// In metres from the sensor's first pixel. A plane that is scaled keeps its middle on the optical axis.
    Point placeOf(Point pixel) const { return {origin_.x + pixel.x * pitch_, origin_.y + pixel.y * pitchY_}; }
    Point pixelOf(Point place) const {
        return {(place.x - origin_.x) / pitch_, (place.y - origin_.y) / pitchY_};
    }

private:
    double pitch_, pitchY_;
    Point origin_;
};

bool scaleFollowsDepth(const Recipe& recipe);

/// Its pitch is 0 without a pixel size, for a spectrum, and for a sweep through planes of different scales.
PlaneScale scaleOf(const Recipe& recipe, View view, Size size);

/// An object at a pixel of the plane z. Its radius is that of a disk with as many pixels.
Detection detectionAt(const Recipe& recipe, Size size, Point pixel, double z, double radius);
/// The other way: the disk that it fills in its own plane.
Clean diskOf(const Recipe& recipe, Size size, const Detection& detection);

/// False for a height, while neither an index step nor reflection says how to get one.
bool knowsMaterial(const Recipe& recipe, View view);

/// What a radian of unwrapped phase is in the view's unit.
double unitsPerRadian(const Recipe& recipe, View view);

} // namespace hololoupe
