#pragma once

#include "core/base/image.h"
#include "kernels/api/buffer.h"

#include <mutex>

namespace hololoupe {

/// A finished result, still on its device. Any thread may read it.
class Picture {
public:
    /// The part of the image that it shows.
    Region region() const { return region_; }
    Size size() const { return region_.size(); }
    bool isComplex() const { return isComplex_; }
    const Device& device() const { return *device_; }
    const Buffer<float>& buffer() const { return buffer_; }

    /// Reads only this pixel of the image, which must lie in the region. For a real picture.
    float valueAt(int x, int y) const;

    /// All the floats, fetched from a GPU the first time. Valid while the picture is held.
    std::span<const float> hostValues() const;

    Image toImage() const;

private:
    friend class PicturePool;

    std::size_t floatCount() const { return size().area() * (isComplex_ ? 2 : 1); }

    std::shared_ptr<const Device> device_;
    Region region_;
    bool isComplex_ = false;
    Buffer<float> buffer_;

    mutable std::mutex fetching_;
    mutable Pixels<float> fetched_;
    mutable bool isFetched_ = false;
};

/// Takes back the pictures that nobody holds any more, so that a drag allocates no image memory.
class PicturePool {
public:
    explicit PicturePool(std::shared_ptr<Device> device) : device_(std::move(device)) {}

    /// Calls write(buffer) to queue the work, and waits for the device.
    template <class Write>
    std::shared_ptr<const Picture> make(Region region, bool isComplex, Write write) {
        const std::shared_ptr<Picture> picture = take(region, isComplex);
        write(picture->buffer_);
        device_->finish();
        return picture;
    }

private:
    struct Shelf {
        std::mutex mutex;
        std::vector<std::unique_ptr<Picture>> pictures;
    };

    std::shared_ptr<Picture> take(Region region, bool isComplex);

    std::shared_ptr<Device> device_;
    std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

} // namespace hololoupe
