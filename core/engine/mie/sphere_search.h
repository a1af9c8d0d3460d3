#pragma once

#include "core/engine/mie/joint_fit.h"
#include "core/engine/mie/profile_search.h"
#include "core/engine/mie/ring_finder.h"

namespace hololoupe {

/// One frame's search: it adds the spheres that stand out, fits all together, and looks again in what is
/// left.
class SphereSearch {
public:
    SphereSearch(const SphereSpace& space, const ProfileSearch& catalogue, RingFinder& rings,
                 SphereModel& model, const Wave& hologram, const Buffer<float>& usable,
                 Polarisation polarisation)
        : space_(space), catalogue_(catalogue), rings_(rings), model_(model), hologram_(hologram),
          usable_(usable), fit_(space, polarisation, model, usable, hologram.size) {}

    std::vector<SphereFit> run(Region region, const Progress& progress);
    /// Goes on after the usable pixels have changed.
    std::vector<SphereFit> runAgain(Region region, const Progress& progress);

private:
    /// These three return true if they have changed the spheres.
    bool addSpheresIn(Region region, const Progress& progress);
    bool mendDoubtful(const Progress& progress);
    bool dropEchoes(std::span<const SphereFit> fits);

    void markAbsorbers(std::span<SphereFit> fits, const Progress& progress);

    /// Rings that stand above the noise.
    struct Candidate {
        Point centre;
        RadialProfile profile;
        double power; ///< The sum of the profile's squares beyond its noise.
    };
    std::vector<Candidate> candidatesAt(std::span<const Point> centres);
    void recentre(std::vector<Candidate>& candidates);
    void settle(const Progress& progress);
    std::vector<Point> centresOfSpheres() const;
    bool isNew(Point centre) const;
    std::vector<RadialProfile> profilesAround(std::span<const Point> centres);

    const SphereSpace& space_;
    const ProfileSearch& catalogue_;
    RingFinder& rings_;
    SphereModel& model_;
    const Wave& hologram_;
    const Buffer<float>& usable_;
    JointFit fit_;
    std::vector<Point> tried_;
    std::vector<std::pair<Point, double>>
        doubted_; ///< Where a second look found nothing better, and what was left.
};

} // namespace hololoupe
