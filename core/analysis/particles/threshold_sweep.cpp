#include "core/analysis/particles/threshold_sweep.h"

#include "core/base/error.h"
#include "kernels/api/launch.h"

#include <numeric>

namespace hololoupe {
namespace {

/// These give the first estimate, and are then made again with the others.
constexpr int pilotPlanes = 4;
/// The host waits for the device once for so many.
constexpr int planesInBatch = 16, planesInLateBatch = 192;
/// The share of the sigmas at which voxels are stored: low enough that the estimate is seldom too high.
constexpr double estimateCaution = 0.7;

constexpr double largestSelectedShare = 0.25;
/// 235 MB, on the device and again on the host.
constexpr double mostSelectedRuns = 1 << 23;

/// In steps of the golden section, so that the first few already stand for the whole depth.
std::vector<int> scatteredPlanes(int count) {
    int step = static_cast<int>(0.618 * count);
    while (std::gcd(step, count) != 1)
        ++step;
    std::vector<int> planes(count);
    for (int index = 0; index < count; ++index)
        planes[index] = (count / 2 + index * step) % count;
    return planes;
}

Size segmentGridOf(Size size) {
    return {(size.width + HL_SEGMENT - 1) / HL_SEGMENT, size.height};
}

/// Joins the tallies of planes, in double precision.
class VolumeMoments {
public:
    void add(const math::Tally& tally, double centre, double voxels) {
        count_ += voxels;
        sum_ += tally.first + centre * voxels;
        squares_ += tally.second + centre * (2.0 * tally.first + centre * voxels);
    }

    ThresholdSweep::Statistics statistics() const {
        if (!std::isfinite(squares_))
            throw Error("the wave's values are too large for this focus measure");
        const double mean = sum_ / count_;
        return {mean, std::sqrt(std::max(squares_ / count_ - mean * mean, 0.0))};
    }

private:
    double count_ = 0, sum_ = 0, squares_ = 0;
};

} // namespace

ThresholdSweep::ThresholdSweep(Device& device, const LocateSettings& settings, std::size_t storeBytes)
    : device_(device), settings_(settings), storeBytes_(storeBytes),
      measure_(device, settings.measure, settings.window) {}

ThresholdSweep::Selection ThresholdSweep::select(const Volume& volume, const Progress& progress) {
    tallies_.reserve(device_, volume.planes);
    constexpr double surveyShare = 0.95;
    const Survey surveyed = survey(volume, progress.part(0, surveyShare));
    if (surveyed.statistics.deviation == 0)
        return {}; // A blank frame has no objects, and sets no threshold for the others.
    Selection selection{collect(volume, surveyed, progress.part(surveyShare, 1)), surveyed.statistics};
    if (settings_.fixesThreshold)
        fixed_ = selection.statistics;
    return selection;
}

void ThresholdSweep::measure(const Volume& volume, std::span<const int> planes, math::WindowArgs args,
                             Memory* values) {
    // A GPU needs this much work to be busy.
    constexpr std::size_t voxelsAtOnce = std::size_t{16} << 20;
    const std::size_t atOnce = std::clamp<std::size_t>(voxelsAtOnce / volume.size.area(), 1, HL_PLANES);
    modulus_.reserve(device_, atOnce * volume.size.area());
    args.width = volume.size.width;
    args.height = volume.size.height;
    for (; !planes.empty(); planes = planes.subspan(args.planes), args.firstPlane += args.planes) {
        args.planes = static_cast<int>(std::min(atOnce, planes.size()));
        volume.refocus(planes.first(args.planes), *modulus_);
        measure_.apply(args, {modulus_.get(), nullptr, values, &*tallies_, &*count_, &*places_, &*store_});
    }
}

ThresholdSweep::Statistics ThresholdSweep::pilot(const Volume& volume, std::span<const int> planes) {
    measure(volume, planes, {.threshold = HL_LARGEST});
    VolumeMoments moments;
    for (const math::Tally& tally : tallies_.download(device_, planes.size()))
        moments.add(tally, 0, static_cast<double>(volume.size.area()));
    return moments.statistics();
}

ThresholdSweep::Survey ThresholdSweep::survey(const Volume& volume, const Progress& progress) {
    const Size grid = segmentGridOf(volume.size);
    constexpr std::size_t segmentBytes = sizeof(math::RowStretch) + HL_SEGMENT * sizeof(float);
    const auto capacity = static_cast<int>(std::min(storeBytes_ / segmentBytes, grid.area() * volume.planes));
    places_.reserve(device_, capacity);
    store_.reserve(device_, static_cast<std::size_t>(capacity) * HL_SEGMENT);
    count_.setToZero(device_, 1);

    Survey result{.statistics = fixed_.value_or(Statistics()), .order = scatteredPlanes(volume.planes)};
    if (!fixed_)
        result.statistics =
            pilot(volume, std::span(result.order).first(std::min(pilotPlanes, volume.planes)));
    VolumeMoments moments;
    std::vector<float> highestLeftOut(volume.planes);
    for (int done = 0; done < volume.planes;) {
        progress.report(static_cast<double>(done) / volume.planes);
        const bool isLate = done > 0 && device_.info().isGpu;
        const int count = std::min(isLate ? planesInLateBatch : planesInBatch, volume.planes - done);
        const math::WindowArgs args{
            .centre = static_cast<float>(result.statistics.mean),
            .firstPlane = done,
            .threshold = result.statistics.above((fixed_ ? 1 : estimateCaution) * settings_.sigmas),
            .capacity = capacity};
        measure(volume, std::span(result.order).subspan(done, count), args);

        const int segments = readCount();
        const bool isStored = segments <= capacity;
        if (isStored)
            result.storedSegments = segments;
        else
            count_.upload(device_, &result.storedSegments, 1);
        const std::vector<math::Tally> tallies = tallies_.download(device_, done + count);
        for (; done < std::ssize(tallies); ++done) {
            moments.add(tallies[done], args.centre, static_cast<double>(volume.size.area()));
            highestLeftOut[result.order[done]] =
                isStored ? std::min(args.threshold, tallies[done].peak) : tallies[done].peak;
        }
        result.statistics = fixed_ ? *fixed_ : moments.statistics();
    }
    for (const float highest : highestLeftOut)
        result.isMissing.push_back(highest > result.statistics.above(settings_.sigmas));
    return result;
}

std::vector<math::Run> ThresholdSweep::collect(const Volume& volume, const Survey& survey,
                                               const Progress& progress) {
    const double mostVoxels = largestSelectedShare * static_cast<double>(volume.size.area()) * volume.planes;
    math::SegmentArgs args{.width = volume.size.width,
                           .threshold = survey.statistics.above(settings_.sigmas),
                           .capacity = static_cast<int>(std::min(2 * mostVoxels, mostSelectedRuns))};
    const auto require = [&](bool isFewEnough) {
        if (!isFewEnough)
            throw Error("a threshold of {:g} sigmas selects too much of the volume to be objects: raise it",
                        settings_.sigmas);
    };
    const auto countRuns = [&] {
        const int count = readCount();
        require(count <= args.capacity);
        return count;
    };
    runs_.reserve(device_, args.capacity);
    count_.setToZero(device_, 1);

    run<math::runsOfSegments>(device_, {survey.storedSegments, 1}, args, places_, store_, count_, runs_);
    const int fromStore = countRuns();
    const auto missing = static_cast<double>(std::ranges::count(survey.isMissing, true));
    for (int done = 0; args.plane < volume.planes; ++args.plane) {
        if (!survey.isMissing[args.plane])
            continue;
        progress.report(done / missing);
        measure(volume, {&args.plane, 1}, {.threshold = HL_LARGEST},
                &*values_.reserve(device_, volume.size.area()));
        run<math::runsOfPlane>(device_, segmentGridOf(volume.size), args, values_, count_, runs_);
        if (++done % planesInBatch == 0)
            countRuns();
    }

    const int count = countRuns();
    std::vector<math::Run> runs = count > 0 ? runs_.download(device_, count) : std::vector<math::Run>();
    for (math::Run& stored : std::span(runs).first(fromStore))
        stored.at.plane = survey.order[stored.at.plane];
    // The store may hold a part of a plane that was made again.
    const auto isRepeated = [&](const math::Run& found) { return survey.isMissing[found.at.plane]; };
    const auto storedEnd = runs.begin() + fromStore;
    runs.erase(std::remove_if(runs.begin(), storedEnd, isRepeated), storedEnd);
    const auto addLength = [](double sum, const math::Run& found) { return sum + found.at.length; };
    require(std::accumulate(runs.begin(), runs.end(), 0.0, addLength) <= mostVoxels);
    return runs;
}

} // namespace hololoupe
