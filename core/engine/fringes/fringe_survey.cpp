#include "core/engine/fringes/fringe_survey.h"

#include "core/engine/least_squares.h"
#include "core/engine/phase/quantile.h"

#include <array>
#include <numbers>
#include <numeric>

namespace hololoupe {
namespace {

constexpr double sharpestQuantile = 0.99;

/// Weights that fall to 0 at a cell's edges, so that fringes average out of its level.
std::vector<double> taperAcross(int length) {
    std::vector<double> weights(length);
    for (int index = 0; index < length; ++index)
        weights[index] = std::pow(std::sin(std::numbers::pi * (index + 0.5) / length), 2);
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights)
        weight /= sum;
    return weights;
}

} // namespace

FringeSurvey::FringeSurvey(Device& device, const Wave& hologram, const Wave& sideband) {
    constexpr int leastCellSide = 16, mostCells = 48;
    const auto [width, height] = hologram.size;
    grid_ = {std::clamp(width / leastCellSide, 1, mostCells),
             std::clamp(height / leastCellSide, 1, mostCells)};
    cellSize_ = {width / grid_.width, height / grid_.height};
    const std::vector<float> light = hologram.values->download(device, hologram.floatCount()),
                             parts = sideband.values->download(device, sideband.floatCount());
    const auto waveAt = [&](int x, int y) {
        const std::size_t index = std::min(y, hologram.size.height - 1) * hologram.size.width +
                                  std::min(x, hologram.size.width - 1);
        return std::complex<double>(parts[2 * index], parts[2 * index + 1]);
    };
    const std::vector<double> taperX = taperAcross(cellSize_.width), taperY = taperAcross(cellSize_.height);
    const double evenWeight = 1 / static_cast<double>(cellSize_.area());
    std::vector<double> levels;
    for (int index = 0; index < grid_.width * grid_.height; ++index) {
        const int left = index % grid_.width * width / grid_.width,
                  top = index / grid_.width * height / grid_.height;
        Cell& cell = cells_.emplace_back();
        for (int y = top; y < top + cellSize_.height; ++y) {
            for (int x = left; x < left + cellSize_.width; ++x) {
                const double weight = taperX[x - left] * taperY[y - top];
                const std::complex<double> wave = waveAt(x, y);
                const double power = wave.real() * wave.real() + wave.imag() * wave.imag();
                cell.level += weight * light[y * width + x];
                cell.power += evenWeight * power;
                cell.squaredPower += evenWeight * power * power;
                cell.across += weight * waveAt(x + 1, y) * std::conj(wave);
                cell.down += weight * waveAt(x, y + 1) * std::conj(wave);
                if ((x - left) % 8 == 0 && (y - top) % 8 == 0)
                    moduli_.push_back(std::sqrt(power));
            }
        }
        levels.push_back(cell.level);
    }
    leastLevel_ = std::max(0.2 * quantileOf(levels, 0.8), 0.0);

    // A cell has fringes where they are a quarter as deep as those that hold most of the sideband's light.
    double power = 0, weightedDepth = 0;
    for (const Cell& cell : cells_) {
        if (isLit(cell)) {
            power += cell.power;
            weightedDepth += cell.power * std::sqrt(cell.power) / cell.level;
        }
    }
    for (Cell& cell : cells_)
        cell.hasFringes = isLit(cell) && power * std::sqrt(cell.power) > 0.25 * weightedDepth * cell.level;
}

double FringeSurvey::depth() const {
    double power = 0, squaredLevel = 1e-30;
    for (const Cell& cell : cells_) {
        if (cell.hasFringes) {
            power += cell.power;
            squaredLevel += cell.level * cell.level;
        }
    }
    return 2 * std::sqrt(power / squaredLevel);
}

bool FringeSurvey::comeFromSecondBeam() const {
    constexpr double wideCover = 0.7;
    double lit = 0, covered = 0;
    for (const Cell& cell : cells_) {
        lit += isLit(cell) ? cell.level : 0;
        covered += cell.hasFringes ? cell.level : 0;
    }
    return covered > wideCover * lit || addLight();
}

/// Without fringes, the level is the reference's alone. A paraboloid carries that across the frame, and the
/// object's beam must add about its own intensity to it: the sideband's power over the reference's.
bool FringeSurvey::addLight() const {
    const auto termsOf = [&](int index) {
        const auto [row, column] = std::div(index, grid_.width);
        const double u = (2.0 * column + 1) / grid_.width - 1, v = (2.0 * row + 1) / grid_.height - 1;
        return std::array{1.0, u, v, u * u, u * v, v * v};
    };
    std::vector<double> references(cells_.size());
    double largestMisfit = std::numeric_limits<double>::infinity();
    for (int round = 0; round < 3; ++round) {
        LeastSquares fit(6);
        for (int index = 0; index < std::ssize(cells_); ++index)
            if (!cells_[index].hasFringes &&
                std::abs(cells_[index].level - references[index]) <= largestMisfit)
                fit.add(termsOf(index), cells_[index].level);
        const auto factors = fit.solve();
        if (!factors)
            return false;
        std::vector<double> misfits;
        for (int index = 0; index < std::ssize(cells_); ++index) {
            references[index] =
                std::inner_product(factors->begin(), factors->end(), termsOf(index).begin(), 0.0);
            if (!cells_[index].hasFringes)
                misfits.push_back(std::abs(cells_[index].level - references[index]));
        }
        largestMisfit = 3 * quantileOf(misfits, 0.5);
    }
    double added = 0, expected = 0, underFringes = 0;
    for (int index = 0; index < std::ssize(cells_); ++index) {
        const Cell& cell = cells_[index];
        added += cell.level - references[index];
        if (cell.hasFringes) {
            expected += cell.power / cell.level;
            underFringes += cell.level;
        }
    }
    return added > 0.5 * expected && added > 0.03 * underFringes;
}

/// The mean of the squared power is twice the squared mean power in speckle, and equal to it in a smooth
/// wave. Blocks of a sixth of the frame hold many speckles, and little of the lighting's changes.
bool FringeSurvey::isSpeckled() const {
    constexpr int blocks = 6;
    constexpr double speckledRatio = 1.5;
    struct Sums {
        double count = 0, power = 0, squaredPower = 0;
    };
    std::array<Sums, std::size_t{blocks} * blocks> sums{};
    for (int index = 0; index < std::ssize(cells_); ++index) {
        if (!isLit(cells_[index]))
            continue;
        Sums& block = sums[index / grid_.width * blocks / grid_.height * blocks +
                           index % grid_.width * blocks / grid_.width];
        ++block.count;
        block.power += cells_[index].power;
        block.squaredPower += cells_[index].squaredPower;
    }
    std::vector<double> ratios;
    for (const Sums& block : sums)
        if (block.power > 0)
            ratios.push_back(block.squaredPower * block.count / (block.power * block.power));
    return quantileOf(ratios, 0.5) > speckledRatio;
}

FringeSurvey::Bends FringeSurvey::bends() const {
    Bends result;
    for (int y = 1; y + 1 < grid_.height; ++y) {
        for (int x = 1; x + 1 < grid_.width; ++x) {
            const auto at = [&](int dx, int dy) -> const Cell& {
                return cells_[(y + dy) * grid_.width + x + dx];
            };
            if (!at(0, 0).hasFringes)
                continue;
            result.ofPhase.push_back(
                std::abs(std::arg(at(1, 0).across * std::conj(at(-1, 0).across))) * cellSize_.width / 2 +
                std::abs(std::arg(at(0, 1).down * std::conj(at(0, -1).down))) * cellSize_.height / 2);
            result.ofLevel.push_back((std::abs(at(1, 0).level + at(-1, 0).level - 2 * at(0, 0).level) +
                                      std::abs(at(0, 1).level + at(0, -1).level - 2 * at(0, 0).level)) /
                                     at(0, 0).level);
        }
    }
    return result;
}

double FringeSurvey::sharpestBend() const {
    return quantileOf(bends().ofPhase, sharpestQuantile);
}

/// The lower quartile of the bends is the noise, or the curvature of the reference.
bool FringeSurvey::showPhaseObjects() const {
    constexpr double leastBend = 0.1;
    const auto [ofPhase, ofLevel] = bends();
    return quantileOf(ofPhase, sharpestQuantile) >
           std::max({leastBend, 8 * quantileOf(ofPhase, 0.25), 10 * quantileOf(ofLevel, sharpestQuantile)});
}

double FringeSurvey::likenessTo(const FringeSurvey& other) const {
    const auto covariance = [](const std::vector<double>& a, const std::vector<double>& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) -
               std::accumulate(a.begin(), a.end(), 0.0) * std::accumulate(b.begin(), b.end(), 0.0) /
                   static_cast<double>(a.size());
    };
    return covariance(moduli_, other.moduli_) /
           std::sqrt(covariance(moduli_, moduli_) * covariance(other.moduli_, other.moduli_) + 1e-60);
}

} // namespace hololoupe
