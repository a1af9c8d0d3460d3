#include "kernels/cpu/fourier.h"

#include "kernels/cpu/host_memory.h"
#include "kernels/cpu/streaming.h"
#include "kernels/cpu/vectorised.h"

namespace hololoupe::cpu {
namespace {

using math::Complex;

/// Eight complex numbers fill one cache line.
constexpr int stripWidth = cacheLineBytes / sizeof(Complex);

/// Opposite columns share their transfer function, so a task takes this many of each.
constexpr int pairs = stripWidth / 2;

constexpr int stripsIn(int length) {
    return (length + stripWidth - 1) / stripWidth;
}

/// The transfer function along the columns at `binX`; its upper half mirrors the lower.
void tabulate(math::Transfer transfer, int binX, Complex* factors) {
    const int length = transfer.y.count;
    HOLOLOUPE_INDEPENDENT
    for (int bin = 0; bin <= length / 2; ++bin)
        factors[bin] = math::transferAt(transfer, binX, bin);
    HOLOLOUPE_INDEPENDENT
    for (int bin = length / 2 + 1; bin < length; ++bin)
        factors[bin] = factors[length - bin];
}

void multiply(const Complex* a, const Complex* b, int length, Complex* product) {
    HOLOLOUPE_INDEPENDENT
    for (int index = 0; index < length; ++index)
        product[index] = math::times(a[index], b[index]);
}

void projectLine(const Complex* line, int length, int projection, float* values) {
    HOLOLOUPE_INDEPENDENT
    for (int index = 0; index < length; ++index)
        math::storeProjected(values, projection, index, math::complexOf(line[index].re, line[index].im));
}

/// Orders the bins of a row as the tasks take them: `pairs` rising ones, then the opposite of each.
void pairOpposites(const Complex* bins, int length, int tasks, Complex* paired) {
    for (int task = 0; task < tasks; ++task) {
        for (int pair = 0; pair < pairs; ++pair) {
            const int bin = std::min(task * pairs + pair, length - 1);
            paired[task * stripWidth + pair] = bins[bin];
            paired[task * stripWidth + pairs + pair] = bins[length - std::max(bin, 1)];
        }
    }
}

/// The column at the opposite frequency, in the spectrum of a real wave.
void mirror(const Complex* column, int length, Complex* opposite) {
    opposite[0] = {column[0].re, -column[0].im};
    HOLOLOUPE_INDEPENDENT
    for (int bin = 1; bin < length; ++bin)
        opposite[bin] = {column[length - bin].re, -column[length - bin].im};
}

} // namespace

/// Each thread's own lines: a group of `stripWidth`, and two spare ones.
class Fourier::Lines {
public:
    static constexpr int perThread = stripWidth + 2;

    /// An odd number of cache lines apart, so that the lines do not compete for the same cache sets.
    static int strideFor(Size size) {
        return ((stripsIn(std::max(size.width, size.height)) + 1) | 1) * stripWidth;
    }

    Lines(Complex* data, int stride) : data_(data), stride_(stride) {}

    Lines ofThread(int thread) const {
        return {data_ + std::ptrdiff_t{thread} * perThread * stride_, stride_};
    }
    Complex* operator[](int line) const { return data_ + line * stride_; }
    Complex* spare(int which) const { return (*this)[stripWidth + which]; }

private:
    Complex* data_;
    int stride_;
};

/// What the first pass hands to the second: its lines, cut into strips of one cache line. The first pass
/// writes whole cache lines and the second reads each strip in order, so the transposition never misses.
class Fourier::Strips {
public:
    Strips(Complex* data, int lines, int length) : data_(data), lines_(lines), strips_(stripsIn(length)) {}

    /// Stores `count` lines of a group, from their element `offset` on, as lines first, first + step, ...
    void store(const Lines& group, int count, int offset, int first, int step = 1) const {
        const bool outgrowsCache = std::size_t{1} * lines_ * strips_ * cacheLineBytes > (12 << 20);
        for (int strip = 0; strip < strips_; ++strip)
            for (int line = 0; line < count; ++line)
                copyCacheLine(group[line] + offset + strip * stripWidth, at(strip, first + line * step),
                              outgrowsCache);
        if (outgrowsCache)
            finishStreaming();
    }

    /// Loads part of a strip across: line `first` onwards becomes element `target` onwards of the group.
    void load(int strip, int first, int count, const Lines& group, int target) const {
        const Complex* source = at(strip, first);
        for (int index = 0; index < count; ++index)
            for (int line = 0; line < stripWidth; ++line)
                group[line][target + index] = source[index * stripWidth + line];
    }

private:
    Complex* at(int strip, int line) const {
        return data_ + (std::ptrdiff_t{strip} * lines_ + line) * stripWidth;
    }

    Complex* data_;
    int lines_;
    int strips_;
};

Fourier::Lines Fourier::linesFor(Size size) {
    const int stride = Lines::strideFor(size);
    lines_.reserve(device_, static_cast<std::size_t>(pool_.threadCount()) * Lines::perThread * stride);
    return {HostMemory::address<Complex>(lines_.get()), stride};
}

Fourier::Strips Fourier::stripsFor(int lines, int length, Buffer<Complex>& storage) {
    storage.reserve(device_, static_cast<std::size_t>(lines) * stripsIn(length) * stripWidth);
    return {HostMemory::address<Complex>(storage.get()), lines, length};
}

void Fourier::transform(const float* wave, bool isComplex, Size size, Complex* spectrum) {
    const int width = size.width, height = size.height;
    const std::ptrdiff_t rowFloats = isComplex ? 2 * width : width;
    const int columns = isComplex ? width : width / 2 + 1;
    const LinePlan& rowPlan =
        plans_.get({width, isComplex ? LinePlan::Kind::Forward : LinePlan::Kind::RealForward});
    const LinePlan& columnPlan = plans_.get({height, LinePlan::Kind::Forward});
    const Lines allLines = linesFor(size);
    const Strips strips = stripsFor(height, columns, strips_);

    const auto transformRows = [&](int first, const Lines& lines) {
        const int count = std::min(stripWidth, height - first);
        for (int row = 0; row < count; ++row) {
            std::memcpy(lines.spare(0), wave + (first + row) * rowFloats, rowFloats * sizeof(float));
            rowPlan.execute(lines.spare(0), lines[row]);
        }
        strips.store(lines, count, 0, first);
    };
    const auto transformColumns = [&](int strip, const Lines& lines) {
        strips.load(strip, 0, height, lines, 0);
        for (int x = strip * stripWidth; x < std::min(columns, (strip + 1) * stripWidth); ++x) {
            columnPlan.execute(lines[x % stripWidth], lines.spare(0));
            std::copy_n(lines.spare(0), height, spectrum + std::ptrdiff_t{x} * height);
            if (x > 0 && width - x >= columns)
                mirror(lines.spare(0), height, spectrum + std::ptrdiff_t{width - x} * height);
        }
    };
    pool_.forEach(stripsIn(height), [&](int task, int thread) {
        vectorised([&] { transformRows(task * stripWidth, allLines.ofThread(thread)); });
    });
    pool_.forEach(stripsIn(columns), [&](int task, int thread) {
        vectorised([&] { transformColumns(task, allLines.ofThread(thread)); });
    });
}

template <class Fetch, class ColumnAt>
void Fourier::refocusColumns(const Fetch& fetch, const ColumnAt& columnAt, const math::Transfer& transfer,
                             Region region, math::Projection projection, float* values) {
    const int width = transfer.x.count, height = transfer.y.count;
    const int positive = passingBins(transfer);
    const int negative = std::min(positive - 1, width - positive);
    const LinePlan& columnPlan = plans_.get({height, LinePlan::Kind::Inverse});
    const LinePlan& rowPlan = plans_.get({width, LinePlan::Kind::Inverse});
    const Lines allLines = linesFor({width, height});
    const Strips strips = stripsFor(positive + negative, region.height, strips_);

    const auto transformColumns = [&](int firstBin, const Lines& lines) {
        const Lines opposites(lines[pairs], lines[1] - lines[0]);
        const int endBin = std::min(firstBin + pairs, positive);
        const int firstOpposite = std::max(firstBin, 1), endOpposite = std::min(endBin, negative + 1);
        fetch(firstBin / pairs, lines);
        const auto transformColumn = [&](int x, int line, Complex* target) {
            multiply(columnAt(x, line, lines), lines.spare(0), height, lines.spare(1));
            columnPlan.execute(lines.spare(1), target);
        };
        for (int bin = firstBin; bin < endBin; ++bin) {
            tabulate(transfer, bin, lines.spare(0));
            transformColumn(bin, bin - firstBin, lines[bin - firstBin]);
            if (bin >= firstOpposite && bin < endOpposite)
                transformColumn(width - bin, pairs + bin - firstBin, opposites[bin - firstOpposite]);
        }
        strips.store(lines, endBin - firstBin, region.y, firstBin);
        strips.store(opposites, endOpposite - firstOpposite, region.y, positive + negative - firstOpposite,
                     -1);
    };
    const auto transformRows = [&](int strip, const Lines& lines) {
        strips.load(strip, 0, positive, lines, 0);
        strips.load(strip, positive, negative, lines, width - negative);
        const std::ptrdiff_t rowFloats = projection == math::ProjectField ? 2 * region.width : region.width;
        for (int y = strip * stripWidth; y < std::min(region.height, (strip + 1) * stripWidth); ++y) {
            Complex* row = lines[y % stripWidth];
            std::fill(row + positive, row + width - negative, Complex{});
            rowPlan.execute(row, lines.spare(0));
            projectLine(lines.spare(0) + region.x, region.width, projection, values + y * rowFloats);
        }
    };
    pool_.forEach((positive + pairs - 1) / pairs, [&](int task, int thread) {
        vectorised([&] { transformColumns(task * pairs, allLines.ofThread(thread)); });
    });
    pool_.forEach(stripsIn(region.height), [&](int task, int thread) {
        vectorised([&] { transformRows(task, allLines.ofThread(thread)); });
    });
}

void Fourier::refocus(const Complex* spectrum, const math::Transfer& transfer, Region region,
                      math::Projection projection, float* values) {
    const auto columnAt = [&](int x, int, const Lines&) {
        return spectrum + std::ptrdiff_t{x} * transfer.y.count;
    };
    refocusColumns([](int, const Lines&) {}, columnAt, transfer, region, projection, values);
}

void Fourier::propagate(const Complex* wave, const math::PatchPlace& place, const math::Transfer& transfer,
                        Region region, float* values) {
    const int width = transfer.x.count, height = transfer.y.count;
    const int tasks = (passingBins(transfer) + pairs - 1) / pairs;
    const LinePlan& rowPlan = plans_.get({width, LinePlan::Kind::Forward});
    const LinePlan& columnPlan = plans_.get({height, LinePlan::Kind::Forward});
    const Lines allLines = linesFor({width, height});
    const Strips strips = stripsFor(place.height, tasks * stripWidth, rowSpectra_);

    const auto transformRows = [&](int first, const Lines& lines) {
        const int count = std::min(stripWidth, place.height - first);
        for (int row = 0; row < count; ++row) {
            Complex *source = lines.spare(0), *bins = lines.spare(1);
            std::fill_n(source, place.left, Complex{});
            std::copy_n(wave + place.offset + std::ptrdiff_t{first + row} * place.stride, place.width,
                        source + place.left);
            std::fill(source + place.left + place.width, source + width, Complex{});
            rowPlan.execute(source, bins);
            pairOpposites(bins, width, tasks, lines[row]);
        }
        strips.store(lines, count, 0, first);
    };
    pool_.forEach(stripsIn(place.height), [&](int task, int thread) {
        vectorised([&] { transformRows(task * stripWidth, allLines.ofThread(thread)); });
    });

    const auto fetch = [&](int task, const Lines& lines) {
        strips.load(task, 0, place.height, lines, place.top);
    };
    const auto columnAt = [&](int, int line, const Lines& lines) {
        const int top = place.height > 0 ? place.top : 0;
        std::fill_n(lines[line], top, Complex{});
        std::fill(lines[line] + top + place.height, lines[line] + height, Complex{});
        columnPlan.execute(lines[line], lines.spare(1));
        return lines.spare(1);
    };
    refocusColumns(fetch, columnAt, transfer, region, math::ProjectField, values);
}

} // namespace hololoupe::cpu
