#include "tests/support/suite.h"

#include "core/analysis/tracks/track_tables.h"
#include "core/analysis/tracks/tracks.h"
#include "core/formats/tables/csv_writer.h"
#include "core/recipe/detection.h"
#include "core/recipe/locate_settings.h"
#include <algorithm>
#include <complex>
#include <ctime>
#include <map>
#include <random>

namespace hololoupe::test {
namespace {

using Detections = std::vector<Detection>;

/// -1 for none.
std::vector<int> linkedTracks(Detections detections, const LinkSettings& settings) {
    linkDetections(detections, settings);
    std::vector<int> tracks;
    for (const Detection& detection : detections)
        tracks.push_back(detection.track.value_or(-1));
    return tracks;
}

Detections scattered(int frame, int count, double side, std::mt19937& random) {
    std::uniform_real_distribution<double> place(0, side);
    Detections detections(count);
    for (Detection& detection : detections)
        detection = {frame, place(random), place(random), place(random)};
    return detections;
}

/// For a search range of 1 sideways and 2 in depth.
double costOfLink(const Detection& from, const Detection& to) {
    return std::pow(std::hypot(to.x - from.x, to.y - from.y, (to.z - from.z) / 2), 2);
}

double leastCostByTrial(std::span<const Detection> before, const Detections& after, unsigned taken = 0) {
    if (before.empty())
        return 0;
    double least = 1 + leastCostByTrial(before.subspan(1), after, taken);
    for (std::size_t next = 0; next < after.size(); ++next)
        if (const double cost = costOfLink(before.front(), after[next]); cost < 1 && !(taken >> next & 1))
            least = std::min(least, cost + leastCostByTrial(before.subspan(1), after, taken | 1U << next));
    return least;
}

using Place = std::array<double, 3>;

/// A film of particles whose true tracks are known. Lengths are in units of `scale` metres.
struct Swarm {
    int count = 100;
    Place box{200, 200, 50};
    std::vector<int> frames{0, 1, 2, 3, 4, 5, 6, 7};
    /// How far a particle moves in one frame.
    std::function<Place(const Place&, int particle)> step = [](const Place&, int) { return Place{}; };
    double diffusion = 0;
    Place noise{0.05, 0.05, 0.3};
    bool isAWindow = false; ///< A particle that leaves the box on the right is replaced by one on the left.
    double scale = 1e-6;

    /// Each detection's `voxels` names its particle.
    Detections film(unsigned seed) const {
        std::mt19937 random(seed);
        const auto even = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
        const auto bell = [&] { return 2 * (even() + even() + even()) - 3; };
        Detections detections;
        for (int particle = 0; particle < count; ++particle) {
            Place at{even() * box[0], even() * box[1], even() * box[2]};
            int name = particle;
            for (int frame = 0; frame <= frames.back(); ++frame) {
                if (std::ranges::count(frames, frame) > 0)
                    detections.push_back({.frame = frame,
                                          .x = (at[0] + noise[0] * bell()) * scale,
                                          .y = (at[1] + noise[1] * bell()) * scale,
                                          .z = (at[2] + noise[2] * bell()) * scale,
                                          .voxels = name});
                const Place moved = step(at, particle);
                for (int axis = 0; axis < 3; ++axis)
                    at[axis] += moved[axis] + diffusion * bell();
                if (isAWindow && at[0] > box[0]) {
                    at = {at[0] - box[0], even() * box[1], at[2]};
                    name += count;
                }
            }
        }
        return detections;
    }
};

/// The links that are wrong and those that are missing, as a share of the true ones.
double faultsAmong(const Detections& linked) {
    std::map<int, int> lastFrame;
    std::map<std::pair<int, int>, int> frameBefore;
    for (const Detection& detection : linked) {
        if (lastFrame.contains(detection.voxels))
            frameBefore[{detection.voxels, detection.frame}] = lastFrame[detection.voxels];
        lastFrame[detection.voxels] = detection.frame;
    }
    double right = 0, wrong = 0;
    for (const Track& track : tracksOf(linked))
        for (std::size_t index = 1; index < track.points.size(); ++index) {
            const Detection &from = track.points[index - 1], &to = track.points[index];
            ++(from.voxels == to.voxels && frameBefore[{to.voxels, to.frame}] == from.frame ? right : wrong);
        }
    const auto truth = static_cast<double>(frameBefore.size());
    return (truth - right + wrong) / truth;
}

/// The worst of three seeds.
double faultsOfLinking(const Swarm& swarm, const LinkSettings& settings = {}) {
    double worst = 0;
    for (const unsigned seed : {1, 2, 3}) {
        Detections film = swarm.film(seed);
        linkDetections(film, settings);
        worst = std::max(worst, faultsAmong(film));
    }
    return worst;
}

auto steadily(Place step) {
    return [step](const Place&, int) { return step; };
}

Warnings warningsOf(Detections film, const LinkSettings& settings = {}) {
    return linkDetections(film, settings).warnings;
}

} // namespace

class LinkingTest : public QObject {
    Q_OBJECT

private slots:
    void costsAsLittleAsTryingEveryAssignment() {
        for (unsigned seed = 0; seed < 1000; ++seed) {
            std::mt19937 random(seed);
            const double side = 0.5 + seed % 5 * 0.5;
            const Detections before = scattered(0, static_cast<int>(random() % 8), side, random);
            const Detections after = scattered(1, static_cast<int>(random() % 8), side, random);
            Detections all = after;
            all.insert(all.end(), before.begin(), before.end());
            linkDetections(all, {.search = 1, .depthSearch = 2});

            auto cost = static_cast<double>(before.size());
            for (const Track& track : tracksOf(all)) {
                QVERIFY(track.points.size() <= 2);
                if (track.points.size() == 2)
                    cost += costOfLink(track.points[0], track.points[1]) - 1;
            }
            VERIFY_BELOW(std::abs(cost - leastCostByTrial(before, after)), 1e-12);
        }
    }

    void searchesAnEllipsoid() {
        const Detections deep = {{0, 0, 0, 0}, {1, 0, 0, 3}}, oblique = {{0, 0, 0, 0}, {1, 0.8, 0, 3}};
        QCOMPARE(linkedTracks(deep, {.search = 1}), (std::vector{0, 1}));
        QCOMPARE(linkedTracks(deep, {.search = 1, .depthSearch = 4}), (std::vector{0, 0}));
        QCOMPARE(linkedTracks(oblique, {.search = 1, .depthSearch = 4}), (std::vector{0, 1}));
    }

    void takesItsRangeFromTheTableAtAnyScale() {
        for (const double scale : {1e-9, 1e-6, 1e-3})
            VERIFY_BELOW(faultsOfLinking({.diffusion = 0.5, .scale = scale}), 0.006);
        const Swarm lensless{
            .count = 5, .box = {500, 500, 3000}, .step = steadily({3, 0, 10}), .noise = {0.1, 0.1, 20}};
        QCOMPARE(faultsOfLinking(lensless), 0.0);
        QCOMPARE(faultsOfLinking({.count = 1, .diffusion = 30}), 0.0);
    }

    void searchesFurtherInDepthWhereDepthsAreUnsure() {
        Detections film = Swarm{.box = {300, 300, 0}, .diffusion = 0.5, .noise = {0.1, 0.1, 60}}.film(1);
        const Linking result = linkDetections(film, {});
        VERIFY_BELOW(faultsAmong(film), 0.01);
        QVERIFY(result.depthSearch > 10 * result.search && !result.followsMotion && result.warnings.empty());
    }

    void followsAFlowThatOutrunsTheSpacing() {
        const auto fast = steadily({45, 0, 0});
        QCOMPARE(faultsOfLinking({.step = fast}), 0.0);
        QCOMPARE(faultsOfLinking({.frames = {0, 1}, .step = fast}), 0.0);
        QCOMPARE(faultsOfLinking({.step = fast, .isAWindow = true}, {.search = 60e-6}), 0.0);
    }

    void followsAFlowThatIsNotEven() {
        const auto shear = [](const Place& at, int) { return Place{10 + 0.2 * at[1], 0, 0}; };
        const auto channel = [](const Place& at, int) { return Place{at[1] * (200 - at[1]) / 250, 0, 0}; };
        const auto halfStuck = [](const Place&, int particle) { return Place{particle % 2 * 25.0, 0, 0}; };
        const auto turning = [](const Place& at, int) {
            const std::complex<double> step =
                std::complex(at[0] - 100, at[1] - 100) * (std::polar(1.0, 0.2) - 1.0);
            return Place{step.real(), step.imag(), 0};
        };
        VERIFY_BELOW(faultsOfLinking({.step = shear, .isAWindow = true}), 0.005);
        VERIFY_BELOW(faultsOfLinking({.step = channel}), 0.005);
        VERIFY_BELOW(faultsOfLinking({.step = halfStuck}), 0.005);
        VERIFY_BELOW(faultsOfLinking({.step = turning}), 0.005);
    }

    void aGivenSearchLimitsAPredictedStep() {
        Detections film = Swarm{.step = [](const Place& at, int) {
                              return Place{0.2 * at[1], 0, 0};
                          }}.film(1);
        QCOMPARE(linkDetections(film, {.search = 20e-6}).search, 20e-6);
        for (const Track& track : tracksOf(film))
            for (std::size_t index = 1; index < track.points.size(); ++index)
                VERIFY_BELOW((Track{0, {track.points[index - 1], track.points[index]}}.pathLength()), 20e-6);
    }

    void takesTheFrameStepFromTheTable() {
        Detections film = Swarm{.count = 20, .frames = {1, 6, 11, 16, 21}, .diffusion = 0.3}.film(1);
        const Linking result = linkDetections(film, {});
        QCOMPARE(faultsAmong(film), 0.0);
        QVERIFY(result.frameStep == 5 && result.warnings.empty());
    }

    void goesOnAcrossMissingFiles() {
        const Swarm swarm{.frames = {0, 3, 4, 5, 7, 8}, .step = steadily({15, 0, 0})};
        QCOMPARE(faultsOfLinking(swarm), 0.0);
        QCOMPARE(faultsOfLinking(swarm, {.search = 20e-6}), 0.0);
        QVERIFY(hasWarning(warningsOf(swarm.film(1)), "empty-frames"));
    }

    void countsMissedDetectionsAndLongPausesAgainstTheMemory() {
        const Detections film = {{0, 0}, {0, 9}, {1, 9}, {2, 9}, {3, 0}, {3, 9}, {30, 9}, {2'000'000'000, 9}};
        QCOMPARE(linkedTracks(film, {.search = 1, .memory = 1}), (std::vector{0, 1, 1, 1, 2, 1, 3, 4}));
        QCOMPARE(linkedTracks(film, {.search = 1, .memory = 2}), (std::vector{0, 1, 1, 1, 0, 1, 2, 3}));
        QCOMPARE(linkedTracks(film, {.search = 1, .memory = 26}), (std::vector{0, 1, 1, 1, 0, 1, 1, 2}));
    }

    void aLongMemoryCostsNoTimeForTracksThatLieFarAway() {
        const auto secondsFor = [](int frames) {
            std::mt19937 random(1);
            Detections film;
            for (int frame = 0; frame < frames; ++frame)
                std::ranges::copy(scattered(frame, 100, 5000, random), std::back_inserter(film));
            const std::clock_t start = std::clock();
            linkDetections(film, {.search = 1, .memory = 1000});
            return static_cast<double>(std::clock() - start);
        };
        VERIFY_BELOW(secondsFor(1000) / secondsFor(100), 15);
    }

    void saysWhatIsDoubtful() {
        const Detections calm = Swarm{.diffusion = 1}.film(1);
        QVERIFY(warningsOf(calm).empty() && warningsOf({}).empty());
        QVERIFY(hasWarning(warningsOf(calm, {.search = 1e-9}), "nothing-linked"));
        QVERIFY(hasWarning(warningsOf({{0}, {0, 1}}), "nothing-linked"));
        QVERIFY(hasWarning(warningsOf(calm, {.search = 1e-6}), "few-links"));
        QVERIFY(hasWarning(warningsOf(calm, {.minLength = 9}), "tracks-too-short"));
        QVERIFY(hasWarning(warningsOf(Swarm{.diffusion = 10}.film(1)), "uncertain-links"));
        QVERIFY(hasWarning(warningsOf(Swarm{.frames = {0, 1, 2, 40, 41}}.film(1)), "long-gap"));
    }

    void numbersLongTracksInOrderOfAppearance() {
        const Detections film = {{2, 9}, {1, 9}, {0, 5}, {0, 1}, {1, 1}};
        QCOMPARE(linkedTracks(film, {.search = 1}), (std::vector{2, 2, 0, 1, 1}));
        QCOMPARE(linkedTracks(film, {.search = 1, .minLength = 2}), (std::vector{1, 1, -1, 0, 0}));
    }

    void followsACrowdThatIsAllWithinRange() {
        constexpr int count = 20'000;
        std::mt19937 random(1);
        Detections film = scattered(0, count, 1, random);
        for (int index = 0; index < count; ++index)
            film.push_back({1, film[index].x + 0.01, film[index].y, film[index].z});
        const std::vector<int> tracks = linkedTracks(film, {.search = 5});
        QVERIFY(std::equal(tracks.begin(), tracks.begin() + count, tracks.begin() + count));
    }

    void isNotHeldUpByACrowdWithNoOrder() {
        std::mt19937 random(2);
        const std::clock_t start = std::clock();
        for (const double side : {1.0, 1e-300}) {
            Detections film = scattered(0, 5000, side, random);
            std::ranges::copy(scattered(1, 5000, side, random), std::back_inserter(film));
            linkDetections(film, {.search = 5});
            for (const Track& track : tracksOf(film))
                QVERIFY(track.points.size() == 1 || track.points[0].frame != track.points[1].frame);
        }
        VERIFY_BELOW(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, 10);
    }

    void refusesNonsenseAndStopsWhenAsked() {
        VERIFY_CONTAINS(messageOf([] { linkedTracks({}, {.search = -1}); }), "search range");
        VERIFY_CONTAINS(messageOf([] { linkedTracks({{4, std::nan("")}}, {}); }), "frame 4");
        std::stop_source stop;
        stop.request_stop();
        Detections film = {{0}, {1}};
        QCOMPARE(messageOf([&] { linkDetections(film, {}, Progress(stop.get_token())); }), "cancelled");
        QVERIFY(!film.front().track);
    }

    void measuresAStraightTrackWithAGap() {
        Track track{4, {}};
        for (const int frame : {10, 11, 15})
            track.points.push_back({frame, frame * 2e-6, frame * 3e-6, frame * 6e-6});
        QCOMPARE(formatTable(trackSummaryTable({&track, 1}, 50)),
                 "track,first_frame,last_frame,detections,path_um,displacement_um,speed_um_per_s,swim_speed_"
                 "um_per_s,straight_speed_um_per_s,straightness,turning_angle_deg,turning_lag_s,diffusion_"
                 "um2_per_s,swims\n"
                 "4,10,15,3,35,35,350,,350,,,,,\n");
        QCOMPARE(formatTable(displacementTable({&track, 1}, 0)),
                 "track,lag_frames,msd_um2,pairs\n4,1,49,1\n4,4,784,1\n4,5,1225,1\n");
        QCOMPARE(track.meanSquaredDisplacement(4).size(), std::size_t{2});
    }

    void aTrackOfOnePointHasNoSpeed() {
        const Track track{0, {{3}}};
        QVERIFY(std::isnan(track.speed()));
        QVERIFY(formatTable(trackSummaryTable({&track, 1}, 50)).ends_with("\n0,3,3,1,0,0,,,,,,,,\n"));
    }

    void measuresACircle() {
        constexpr double turn = 0.3;
        Track track;
        for (int frame = 0; frame < 30; ++frame)
            track.points.push_back({frame, std::cos(turn * frame), 0, std::sin(turn * frame)});
        QCOMPARE(track.speed(), 2 * std::sin(turn / 2));
        QCOMPARE(track.meanSquaredDisplacement().size(), std::size_t{29});
        for (const auto [lag, meanSquare, pairs] : track.meanSquaredDisplacement()) {
            VERIFY_BELOW(std::abs(meanSquare - 2 * (1 - std::cos(turn * lag))), 1e-12);
            QCOMPARE(pairs, 30 - lag);
        }
    }
};

HOLOLOUPE_SUITE(LinkingTest, "linking")

} // namespace hololoupe::test

#include "linking_test.moc"
