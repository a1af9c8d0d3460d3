#pragma once

#include "core/base/error.h"
#include "core/base/image.h"
#include "core/base/progress.h"

#include <memory>
#include <string>

namespace hololoupe {

/// A complex sample counts as its intensity, as it does in the engine.
template <class Sample>
float lightOf(Sample sample) {
    if constexpr (std::is_arithmetic_v<Sample>)
        return sample;
    else
        return std::norm(sample);
}

/// The frames that an average is made from.
struct Footage {
    std::string name;
    Size size;
    int frames = 0;
    /// Throws an Error for a frame that cannot be read.
    std::function<std::shared_ptr<const Image>(int frame)> read;
    /// Is told of each frame that an average does without.
    std::function<void(int frame, const Error& cause)> leaveOut;

    /// Null for a frame that is left out.
    std::shared_ptr<const Image> readOrLeaveOut(int frame) const {
        try {
            return read(frame);
        } catch (const Error& cause) {
            leaveOut(frame, cause);
            return nullptr;
        }
    }

    [[noreturn]] void refuseAsUnreadable() const {
        throw Error("{}: none of the frames to average can be read", name);
    }
};

} // namespace hololoupe
