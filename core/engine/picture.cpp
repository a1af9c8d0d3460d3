#include "core/engine/picture.h"

namespace hololoupe {

float Picture::valueAt(int x, int y) const {
    float value = 0;
    (*buffer_).read((static_cast<std::size_t>(y - region_.y) * region_.width + x - region_.x) * sizeof(float),
                    sizeof(float), &value);
    return value;
}

std::span<const float> Picture::hostValues() const {
    if (const void* address = (*buffer_).hostAddress())
        return {static_cast<const float*>(address), floatCount()};
    const std::scoped_lock lock(fetching_);
    if (!isFetched_) {
        fetched_.resize(floatCount());
        (*buffer_).read(0, floatCount() * sizeof(float), fetched_.data());
        isFetched_ = true;
    }
    return fetched_;
}

Image Picture::toImage() const {
    const auto readAs = [&]<class Sample>(Pixels<Sample> samples) {
        (*buffer_).read(0, samples.size() * sizeof(Sample), samples.data());
        return Image(size(), std::move(samples));
    };
    return isComplex_ ? readAs(Pixels<std::complex<float>>(size().area()))
                      : readAs(Pixels<float>(size().area()));
}

std::shared_ptr<Picture> PicturePool::take(Region region, bool isComplex) {
    std::unique_ptr<Picture> picture;
    if (const std::scoped_lock lock(shelf_->mutex); !shelf_->pictures.empty()) {
        picture = std::move(shelf_->pictures.back());
        shelf_->pictures.pop_back();
    } else {
        picture = std::make_unique<Picture>();
    }
    picture->device_ = device_;
    picture->region_ = region;
    picture->isComplex_ = isComplex;
    picture->isFetched_ = false;
    picture->buffer_.reserve(*device_, picture->floatCount());

    const auto giveBack = [shelf = std::weak_ptr(shelf_)](Picture* released) {
        std::unique_ptr<Picture> owned(released);
        if (const auto alive = shelf.lock()) {
            constexpr std::size_t mostSpare = 8;
            if (const std::scoped_lock lock(alive->mutex); alive->pictures.size() < mostSpare)
                alive->pictures.push_back(std::move(owned));
        }
    };
    return {picture.release(), giveBack};
}

} // namespace hololoupe
