#include "core/base/pixels.h"

#include <algorithm>
#include <list>
#include <mutex>
#include <utility>

namespace hololoupe {
namespace {

/// Smaller blocks are the allocator's business, and larger ones too dear to keep.
constexpr std::size_t leastPooledBytes = std::size_t{64} << 10, mostPooledBytes = std::size_t{96} << 20;
constexpr std::size_t mostSpareBytes = std::size_t{192} << 20, mostSpareBlocks = 48;
/// Pinned memory cannot be swapped out.
constexpr std::size_t mostPinnedBytes = std::size_t{512} << 20;

class PixelPool {
public:
    using Allocate = std::shared_ptr<void> (*)(std::size_t);

    /// Never destroyed: images may outlive it, and a GPU's driver may be gone by then.
    static PixelPool& instance() {
        static auto* const pool = new PixelPool;
        return *pool;
    }

    void* take(std::size_t bytes) {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find(spare_, bytes, &Block::bytes);
        if (found == spare_.end())
            used_.push_front(allocate(bytes));
        else
            used_.splice(used_.begin(), spare_, found);
        return used_.front().memory.get();
    }

    void giveBack(void* memory) {
        const std::scoped_lock lock(mutex_);
        const auto found =
            std::ranges::find_if(used_, [&](const Block& block) { return block.memory.get() == memory; });
        if (found->source == source_)
            spare_.splice(spare_.begin(), used_, found);
        else
            used_.erase(found);
        while (spare_.size() > mostSpareBlocks || bytesIn(spare_) > mostSpareBytes)
            spare_.pop_back();
    }

    void releaseSpare() {
        const std::scoped_lock lock(mutex_);
        spare_.clear();
    }

    void setSource(Allocate source) {
        const std::scoped_lock lock(mutex_);
        if (std::exchange(source_, source) != source)
            spare_.clear();
    }

private:
    struct Block {
        std::shared_ptr<void> memory;
        std::size_t bytes;
        Allocate source;
    };

    static std::size_t bytesIn(const std::list<Block>& blocks) {
        std::size_t bytes = 0;
        for (const Block& block : blocks)
            bytes += block.bytes;
        return bytes;
    }

    Block allocate(std::size_t bytes) const {
        std::shared_ptr<void> memory =
            source_ && bytesIn(used_) + bytesIn(spare_) + bytes <= mostPinnedBytes ? source_(bytes) : nullptr;
        if (!memory)
            memory.reset(::operator new(bytes), [](void* block) { ::operator delete(block); });
        return {std::move(memory), bytes, source_};
    }

    std::mutex mutex_;
    Allocate source_ = nullptr;
    std::list<Block> used_, spare_; ///< The latest comes first.
};

bool isPooled(std::size_t bytes) {
    return bytes >= leastPooledBytes && bytes <= mostPooledBytes;
}

} // namespace

void* takePixelMemory(std::size_t bytes) {
    return isPooled(bytes) ? PixelPool::instance().take(bytes) : ::operator new(bytes);
}

void returnPixelMemory(void* memory, std::size_t bytes) noexcept {
    if (isPooled(bytes))
        PixelPool::instance().giveBack(memory);
    else
        ::operator delete(memory);
}

void releaseSparePixels() {
    PixelPool::instance().releaseSpare();
}

void pinPixelsWith(std::shared_ptr<void> (*allocate)(std::size_t bytes)) {
    PixelPool::instance().setSource(allocate);
}

} // namespace hololoupe
