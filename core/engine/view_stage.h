#pragma once

#include "core/engine/phase/phase_stage.h"
#include "core/engine/pipeline.h"
#include "core/engine/spectrum.h"
#include "core/engine/volume_stage.h"

namespace hololoupe {

math::Projection projectionFor(View view);
bool isFlattened(const Recipe& recipe, View view);

/// Turns the pipeline's waves into the values of each view.
class ViewStage {
public:
    ViewStage(Device& device, Pipeline& pipeline) : device_(device), pipeline_(pipeline) {}

    /// `region` is that of the picture.
    void show(const Job& job, View view, Region region, Buffer<float>& values);

    /// See Engine::preview(). The region counts the coarse pixels.
    void showCoarsely(const Job& job, View view, Region region, int step, Buffer<float>& values);

private:
    void showPlane(const Job& job, View view, Region region, Buffer<float>& values);
    /// Returns false for a specimen that has no separate objects. A measured wave has no twins, and needs no
    /// fit.
    bool showObjects(const Job& job, View view, Region region, Buffer<float>& values);
    void showVolume(const Job& job, View view, Region region, Buffer<float>& values);
    void showHologram(const Job& job, Region region, Buffer<float>& values);
    void showSpectrum(const Job& job, Buffer<float>& values);
    Wave shownHologram(const Job& job);
    void project(const Wave& wave, Region region, math::Projection projection, Buffer<float>& values);

    Device& device_;
    Pipeline& pipeline_;
    PhaseStage phase_{device_};
    VolumeStage volume_{device_};
    Spectrum spectrum_{device_};
    Kept<std::pair<Stamp, int>> keptCoarse_;
    Buffer<math::Complex> coarse_;
};

} // namespace hololoupe
