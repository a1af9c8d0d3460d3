#pragma once

#include "core/formats/arrays/stored_array.h"

namespace hololoupe {

/// A sound array of something else, such as text.
class NotNumbers : public Error {
    using Error::Error;
};

/// The array that the bytes of a .npy file hold. `read` must throw for bytes beyond their `length`.
StoredArray npyArrayIn(const ReadBytes& read, std::uint64_t length);

} // namespace hololoupe
