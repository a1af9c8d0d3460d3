#pragma once

#include <malloc.h>

namespace hololoupe {

/// Hands freed memory back to the system, which the C library would keep for later.
inline void trimHeap() {
    malloc_trim(0);
}

} // namespace hololoupe
