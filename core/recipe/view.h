#pragma once

#include "core/base/names.h"

namespace hololoupe {

/// What is shown or exported of a reconstruction.
enum class View {
    // Of the plane at z:
    Modulus,
    Intensity,
    Phase,
    Unwrapped,
    OpticalPath, ///< In nanometres, like the next.
    Height,
    DryMass, ///< In picograms a square micrometre.
    Real,
    Imaginary,
    Field,
    // Of the hologram:
    Spectrum,
    Hologram,
    Raw,
    // Of the whole depth range:
    AllInFocus,
    DepthMap, ///< In micrometres.
    SliceXz,
    SliceYz,
};
template <>
inline constexpr std::array namesOf<View> = {"modulus",  "intensity", "phase", "unwrapped",    "optical-path",
                                             "height",   "dry-mass",  "real",  "imaginary",    "field",
                                             "spectrum", "hologram",  "raw",   "all-in-focus", "depth-map",
                                             "xz",       "yz"};

/// Which two pictures stand side by side.
enum class Split { None, ModulusAndPhase, BeforeAndAfter };
template <>
inline constexpr std::array namesOf<Split> = {"none", "modulus-phase", "before-after"};

/// The unwrapped phase, in any of its units.
constexpr bool isUnwrapped(View view) {
    return view >= View::Unwrapped && view <= View::DryMass;
}

constexpr bool dependsOnDepth(View view) {
    return view <= View::Field;
}

constexpr bool sweepsDepth(View view) {
    return view >= View::AllInFocus;
}

constexpr bool isSlice(View view) {
    return view == View::SliceXz || view == View::SliceYz;
}

/// True when the picture's pixels are the hologram's own places.
constexpr bool showsPlaces(View view) {
    return view != View::Spectrum && !isSlice(view);
}

/// What one picture shows.
struct Pane {
    View view = View::Hologram;
    bool isCleaned = true;

    bool operator==(const Pane&) const = default;
};

inline std::vector<Pane> panesOf(View view, Split split) {
    if (split == Split::BeforeAndAfter)
        return {{view, false}, {view}};
    if (split == Split::ModulusAndPhase)
        return {{View::Modulus}, {isUnwrapped(view) ? view : View::Phase}};
    return {{view}};
}

/// What a view's values are measured in, as UTF-8; empty for ratios.
constexpr const char* unitOf(View view) {
    switch (view) {
    case View::Phase:
    case View::Unwrapped:
        return "rad";
    case View::OpticalPath:
    case View::Height:
        return "nm";
    case View::DryMass:
        return "pg/µm²";
    case View::DepthMap:
        return "µm";
    default:
        return "";
    }
}

} // namespace hololoupe
