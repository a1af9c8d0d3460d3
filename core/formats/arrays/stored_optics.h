#pragma once

#include "core/formats/frame_source.h"

namespace hololoupe {

/// The single numbers that a container keeps beside an image, by their names.
class StoredNumbers {
public:
    /// A name may end in its unit, as "wavelength_nm" does. The first value of a name counts.
    void add(std::string_view name, double value);

    /// Takes the optics and the frame rate from the names that people usually give them. A length with no
    /// unit is used only where just one unit makes sense of it.
    void describe(SourceInfo& info) const;

private:
    struct Length {
        double value = 0;
        double unit = 0; ///< In metres, or 0 where the name gives none.
    };

    double plain(std::initializer_list<const char*> names) const;
    Length lengthNamed(std::initializer_list<const char*> names) const;

    std::map<std::string, double> values_; ///< By the letters and digits of their names, in lower case.
};

} // namespace hololoupe
