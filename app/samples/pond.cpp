#include "app/samples/pond.h"

#include <numbers>

namespace hololoupe::pond {
namespace {

using Scene = std::vector<ThinObject>;

Point stepFrom(Point start, double distance, double angle) {
    return {start.x + distance * std::cos(angle), start.y + distance * std::sin(angle)};
}

/// Asterionella: slender cells joined at one end, each with a knob at the other.
void addStar(Scene& scene, Point centre, int arms, double armLength, double turn) {
    constexpr double hub = 11;
    const std::complex<float> cell = std::polar(0.3f, 0.3f);
    scene.push_back({centre, starDepth, hub, 0.5f}); // The pad of mucilage that joins them.
    for (int arm = 0; arm < arms; ++arm) {
        const double angle = turn + 2 * std::numbers::pi * arm / arms + 0.05 * std::sin(2.4 * arm);
        const double length = armLength * (1 + 0.07 * std::cos(1.7 * arm));
        scene.push_back({stepFrom(centre, hub + length / 2, angle), starDepth, 2.2, cell, length / 2, angle});
        scene.push_back({stepFrom(centre, hub + 3, angle), starDepth, 3.6, cell, 3, angle});
        scene.push_back({stepFrom(centre, hub + length, angle), starDepth, 4.2, cell});
    }
}

/// Anabaena: a winding string of round cells, with a larger one now and then.
void addChain(Scene& scene, Point start, int cells, double heading) {
    Point joint = start;
    for (int cell = 0; cell < cells; ++cell) {
        const double radius = cell % 11 == 5 ? 9 : 6;
        const double angle = heading + 0.9 * std::sin(0.2 * cell);
        scene.push_back({stepFrom(joint, radius, angle), chainDepth, radius, std::polar(0.35f, 0.4f)});
        joint = stepFrom(joint, 2 * radius + 0.5, angle);
    }
}

/// A clear sphere, which only delays the light: a stack of disks, each as wide as the sphere at its height.
void addBead(Scene& scene, Point centre, double radius) {
    constexpr int slices = 12;
    constexpr float delayAtCentre = 1.6f;
    for (int slice = 0; slice < slices; ++slice) {
        const double height = (slice + 0.5) / slices;
        scene.push_back({centre, beadDepth, radius * std::sqrt(1 - height * height),
                         std::polar(1.0f, delayAtCentre / slices)});
    }
}

void addRod(Scene& scene, Point centre, double halfLength, double angle) {
    scene.push_back({centre, rodDepth, 4, std::polar(0.3f, 0.3f), halfLength, angle});
}

/// Opaque and a little lopsided.
void addDust(Scene& scene, Point centre, double radius, double angle) {
    scene.push_back({centre, dustDepth, radius, 0.0f});
    scene.push_back({stepFrom(centre, 0.6 * radius, angle), dustDepth, 0.65 * radius, 0.0f});
}

} // namespace

std::vector<ThinObject> objects() {
    Scene scene;
    addStar(scene, {560, 430}, 8, 125, 0.2);
    addStar(scene, {1010, 250}, 7, 80, 0.6);
    addStar(scene, {230, 730}, 6, 65, 0.1);

    addChain(scene, {520, 820}, 52, -0.35);
    addChain(scene, {110, 330}, 30, -0.95);

    addBead(scene, {770, 170}, 8);
    addBead(scene, {815, 120}, 6);
    addBead(scene, {190, 480}, 8);
    addBead(scene, {900, 520}, 9);
    addBead(scene, {1130, 850}, 7);
    addBead(scene, {420, 860}, 6);

    addRod(scene, {1120, 500}, 20, 1.1);
    addRod(scene, {1180, 570}, 14, -0.4);
    addRod(scene, {600, 120}, 18, 0.3);
    addRod(scene, {460, 690}, 16, 2.2);

    addDust(scene, {715, 500}, 12, 0.8);
    addDust(scene, {925, 345}, 10, 2.9);
    addDust(scene, {335, 640}, 11, 4.4);
    addDust(scene, {370, 300}, 9, 5.6);
    return scene;
}

} // namespace hololoupe::pond
