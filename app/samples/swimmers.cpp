#include "app/samples/swimmers.h"

#include <random>

namespace hololoupe::swimmers {

std::vector<std::vector<ThinObject>> film() {
    constexpr int frames = 40, columns = 4, rows = 3;
    constexpr double diffusion = 0.3e-12;
    const double pitch = optics.pitch(), jostle = std::sqrt(2 * diffusion / frameRate) / pitch;
    std::mt19937 random(1); // NOLINT(cert-msc51-cpp): every build makes the same film.
    std::normal_distribution<double> gaussian;
    std::vector<std::vector<ThinObject>> all(frames);
    for (int cell = 0; cell < columns * rows; ++cell) {
        const int column = cell % columns, row = cell / columns;
        const double speed = cell % 4 == row ? 0 : (14 + 3 * (cell * 5 % 7)) * 1e-6 / frameRate / pitch;
        ThinObject rod{
            {(column + 0.6) * size.width / (columns + 0.2), (row + 0.6) * size.height / (rows + 0.2)},
            (22 + 4 * (cell * 7 % 11)) * 1e-6,
            1.6,
            std::polar(0.8f, 0.7f),
            1.5,
            2.4 * cell};
        for (std::vector<ThinObject>& frame : all) {
            frame.push_back(rod);
            // Near a wall, a bacterium swims in circles.
            rod.angle += (cell % 2 == 0 ? 0.07 : -0.06) + 0.08 * gaussian(random);
            rod.centre.x += speed * std::cos(rod.angle) + jostle * gaussian(random);
            rod.centre.y += speed * std::sin(rod.angle) + jostle * gaussian(random);
            rod.z += jostle * pitch * gaussian(random);
        }
    }
    return all;
}

std::vector<float> light() {
    std::vector<float> values;
    forEachPixel(Region::whole(size), [&](int x, int y) {
        values.push_back(static_cast<float>(std::exp(-std::norm(std::complex(x - 180.0, y - 150.0)) / 3e5)));
    });
    return values;
}

} // namespace hololoupe::swimmers
