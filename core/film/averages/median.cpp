#include "core/film/averages/median.h"

#include "core/film/averages/median_bands.h"
#include "core/recipe/recipe.h"

namespace hololoupe {
namespace {

using median::CountedBand;
using median::GatheredBand;

struct MedianPlan {
    std::size_t bands = 1;
    int rounds = 1;
    int digitBits = 0; ///< 0 gathers the samples rather than counting them.

    std::size_t passes() const { return bands * rounds; }
};

template <class Key>
MedianPlan planMedian(std::size_t pixels, int frames, std::size_t budget) {
    const auto bandsAt = [&](std::size_t bytesPerPixel) {
        const std::size_t band = std::max<std::size_t>(budget / bytesPerPixel, 1);
        return (pixels + band - 1) / band;
    };
    constexpr int bits = median::Keys<Key>::bits;
    std::size_t bestBytes = frames * sizeof(Key);
    MedianPlan best{bandsAt(bestBytes)};
    for (int digitBits = 1; digitBits <= std::min(bits, 16); ++digitBits) {
        const std::size_t bytes = CountedBand<Key>::bytesPerPixel(digitBits);
        const MedianPlan plan{bandsAt(bytes), (bits + digitBits - 1) / digitBits, digitBits};
        if (std::pair(plan.passes(), bytes) < std::pair(best.passes(), bestBytes)) {
            best = plan;
            bestBytes = bytes;
        }
    }
    return best;
}

std::size_t bytesPerSample(const Image& image) {
    return image.bytes().size() / image.size().area();
}

class MedianSearch {
public:
    explicit MedianSearch(const Footage& footage)
        : footage_(footage), fates_(footage.frames), medians_(footage.size.area()) {}

    Image run(const Progress& progress, std::size_t budget) {
        for (int frame = 0; frame < footage_.frames && widestSample_ == 0; ++frame) {
            progress.report(0);
            read(frame);
        }
        if (widestSample_ == 0)
            footage_.refuseAsUnreadable();
        // A folder may mix types of sample, and the search starts again on meeting a wider one.
        if (!searchAs<std::uint8_t>(progress, budget) && !searchAs<std::uint16_t>(progress, budget))
            searchAs<std::uint32_t>(progress, budget);
        return {footage_.size, std::move(medians_)};
    }

private:
    enum class Fate : std::uint8_t { Unread, Used, LeftOut };

    /// Every pass has to see the same frames, so one that fails after it was used is an Error.
    std::shared_ptr<const Image> read(int frame) {
        Fate& fate = fates_[frame];
        if (fate == Fate::LeftOut)
            return nullptr;
        auto image = fate == Fate::Used ? footage_.read(frame) : footage_.readOrLeaveOut(frame);
        fate = image ? Fate::Used : Fate::LeftOut;
        if (image)
            widestSample_ = std::max(widestSample_, std::min(bytesPerSample(*image), sizeof(float)));
        return image;
    }

    template <class Key>
    bool searchAs(const Progress& progress, std::size_t budget) {
        const MedianPlan plan = planMedian<Key>(medians_.size(), footage_.frames, budget);
        const auto bands = static_cast<double>(plan.bands);
        for (std::size_t index = 0; index < plan.bands && widestSample_ <= sizeof(Key); ++index) {
            const std::size_t from = medians_.size() * index / plan.bands,
                              to = medians_.size() * (index + 1) / plan.bands;
            const std::span<float> band = std::span(medians_).subspan(from, to - from);
            const Progress part = progress.part(index / bands, (index + 1) / bands);
            if (plan.digitBits == 0)
                searchBand<Key>(GatheredBand<Key>(band, footage_.frames), from, band.size(), 1, part);
            else
                searchBand<Key>(CountedBand<Key>(band, plan.digitBits, plan.rounds), from, band.size(),
                                plan.rounds, part);
        }
        return widestSample_ <= sizeof(Key);
    }

    template <class Key, class Band>
    void searchBand(Band band, std::size_t first, std::size_t pixels, int rounds, const Progress& progress) {
        constexpr double readingShare = 0.8;
        for (int round = 0; round < rounds; ++round) {
            if (round > 0)
                band.nextRound();
            for (int frame = 0; frame < footage_.frames; ++frame) {
                progress.report((round + readingShare * frame / footage_.frames) / rounds);
                const auto image = read(frame);
                if (widestSample_ > sizeof(Key))
                    return;
                if (image)
                    std::visit(
                        [&](const auto& samples) { band.take(std::span(samples).subspan(first, pixels)); },
                        image->samples());
            }
            endRound(band, pixels, progress.part((round + readingShare) / rounds, (round + 1.0) / rounds));
        }
    }

    /// In slabs, between which it can be cancelled.
    template <class Band>
    static void endRound(Band& band, std::size_t pixels, const Progress& progress) {
        constexpr std::size_t slabs = 32, leastShare = 256;
        for (std::size_t slab = 0; slab < slabs; ++slab) {
            progress.report(static_cast<double>(slab) / slabs);
            const std::size_t start = pixels * slab / slabs, end = pixels * (slab + 1) / slabs;
            shareAmongCores(
                end - start,
                [&](std::size_t from, std::size_t to) { band.endRound(start + from, start + to); },
                leastShare);
        }
    }

    const Footage& footage_;
    std::vector<Fate> fates_;
    std::size_t widestSample_ = 0; ///< In bytes.
    Pixels<float> medians_;
};

} // namespace

Image medianOf(const Footage& footage, const Progress& progress, std::size_t budget) {
    return MedianSearch(footage).run(progress, budget);
}

} // namespace hololoupe
