#pragma once

#include "core/formats/arrays/stored_array.h"

namespace hololoupe {

/// The single numbers that a container keeps beside an image, by their names.
class StoredNumbers {
public:
    /// A name may end in its unit, as "wavelength_nm" does. The first value of a name counts.
    void add(std::string_view name, double value);
    /// Adds the numbers among the arrays, those nearest to the image first. One that lies beside another
    /// image is that image's, and those that contradict each other at the same distance are left out.
    void addAround(const StoredArray& image, std::span<const StoredArray> arrays, const FileParts& parts,
                   const std::function<std::string(const StoredArray&)>& unitOf = {});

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
