#include "core/engine/removal_stage.h"
#include <utility>

namespace hololoupe {

Wave RemovalStage::update(const Wave& hologram, const Recipe& recipe, std::span<const Clean> cleans,
                          const Progress& progress) {
    const CleanChain<float>::Base base{hologram.values, hologram.floatCount(), hologram.stamp, recipe.optics,
                                       recipe.pad};
    if (std::exchange(base_, base) != base)
        recent_.clear();
    chain_.update(base, cleans, progress, [&](std::size_t index, Buffer<float>& values) {
        applied_.resize(index);
        const std::optional<RemovalSite> site =
            siteOf(cleans[index], recipe.optics, recipe.pad, hologram.size);
        applied_.push_back(site ? remove(cleans[index], *site, values) : nullptr);
    });
    applied_.resize(cleans.size());
    // There is room for the list as it is and as it was, so that undoing a change fits nothing.
    constexpr std::size_t spareFits = 16;
    recent_.resize(std::min(recent_.size(), 2 * cleans.size() + spareFits));
    return {&chain_.result(), hologram.size, hologram.isComplex, chain_.stamp()};
}

std::shared_ptr<const RemovalStage::Fit> RemovalStage::remove(const Clean& clean, const RemovalSite& site,
                                                              Buffer<float>& hologram) {
    std::vector<Stamp> neighbours;
    for (const std::shared_ptr<const Fit>& earlier : applied_)
        if (earlier && earlier->site.meets(site))
            neighbours.push_back(earlier->stamp);
    const auto known = std::ranges::find_if(recent_, [&](const std::shared_ptr<const Fit>& fit) {
        return fit->clean == clean && fit->neighbours == neighbours;
    });
    if (known != recent_.end()) {
        remover_.subtract(site, (*known)->wave, hologram);
        recent_.splice(recent_.begin(), recent_, known);
    } else {
        recent_.push_front(std::make_shared<Fit>(
            Fit{clean, std::move(neighbours), site, remover_.fitAndSubtract(clean, site, hologram)}));
    }
    return recent_.front();
}

std::vector<RemovedObject> RemovalStage::objects() const {
    device_.finish();
    std::vector<RemovedObject> objects;
    for (const std::shared_ptr<const Fit>& fit : applied_) {
        if (!fit)
            continue;
        const Region region = fit->site.shape;
        Pixels<std::complex<float>> values(region.size().area());
        (*fit->wave.values).read(0, values.size() * sizeof(math::Complex), values.data());
        objects.push_back({fit->clean, region, Image(region.size(), std::move(values))});
    }
    return objects;
}

} // namespace hololoupe
