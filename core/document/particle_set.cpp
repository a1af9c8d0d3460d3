#include "core/document/particle_set.h"

namespace hololoupe {

std::span<const Detection> ParticleSet::detectionsIn(int frame) const {
    return {std::ranges::lower_bound(table_.detections, frame, {}, &Detection::frame),
            std::ranges::upper_bound(table_.detections, frame, {}, &Detection::frame)};
}

const Track* ParticleSet::trackOf(const Detection& detection) const {
    const auto found = std::ranges::lower_bound(tracks_, detection.track.value_or(-1), {}, &Track::number);
    return found != tracks_.end() && found->number == detection.track ? &*found : nullptr;
}

const Detection* ParticleSet::find(const Detection& detection) const {
    const auto frame = detectionsIn(detection.frame);
    const auto found = std::ranges::find_if(frame, [&](const Detection& other) {
        return other.x == detection.x && other.y == detection.y && other.z == detection.z;
    });
    return found == frame.end() ? nullptr : &*found;
}

void ParticleSet::replaceAll(DetectionTable table, Linking linking) {
    table_ = std::move(table);
    if (!std::ranges::is_sorted(table_.detections, {}, &Detection::frame))
        std::ranges::stable_sort(table_.detections, {}, &Detection::frame);
    tracks_ = tracksOf(table_.detections);
    linking_ = std::move(linking);
}

void ParticleSet::replaceFrames(const std::map<int, std::vector<Detection>>& frames) {
    std::vector<Detection>& all = table_.detections;
    std::erase_if(all, [&](const Detection& detection) { return frames.contains(detection.frame); });
    const auto kept = std::ssize(all);
    for (const auto& [frame, found] : frames)
        all.insert(all.end(), found.begin(), found.end());
    std::ranges::inplace_merge(all, all.begin() + kept, {}, &Detection::frame);
    table_.isLinked = false;
}

void ParticleSet::setPresent(const Detection& detection, bool isPresent) {
    std::vector<Detection>& all = table_.detections;
    const Detection* found = find(detection);
    if (isPresent && !found)
        all.insert(std::ranges::upper_bound(all, detection.frame, {}, &Detection::frame), detection);
    else if (!isPresent && found)
        all.erase(all.begin() + (found - all.data()));
    table_.isLinked = false;
}

void ParticleSet::setLinkSettings(const LinkSettings& settings) {
    linkSettings_ = settings;
    table_.isLinked = false;
}

void ParticleSet::takeLinks(std::vector<Detection> linked, std::vector<Track> tracks, Linking linking) {
    table_.detections = std::move(linked);
    table_.isLinked = true;
    tracks_ = std::move(tracks);
    linking_ = std::move(linking);
}

} // namespace hololoupe
