#include "core/formats/contiguous_writer.h"

#include "core/platform/atomic_file.h"

#include <bit>
#include <stdexcept>

namespace hololoupe {
namespace {

static_assert(std::endian::native == std::endian::little, "planes are written as they lie in memory");

class ContiguousWriter final : public ValueWriter {
public:
    ContiguousWriter(const std::filesystem::path& path, const ValueLayout& layout, Envelope envelope)
        : file_(path), size_(layout.size), complex_(layout.complex), planesLeft_(layout.planes),
          tail_(std::move(envelope.tail)) {
        file_.write(envelope.head);
    }

    void append(const Image& plane) override {
        if (plane.size() != size_ || !(complex_ ? plane.isComplex() : plane.holds<float>()))
            throw std::logic_error("a plane does not match the layout of its file");
        if (planesLeft_ <= 0)
            throw std::logic_error("a file was given more planes than its layout has");
        file_.write(plane.bytes());
        --planesLeft_;
    }

    AtomicFile& complete() override {
        if (planesLeft_ != 0)
            throw std::logic_error("a file was given fewer planes than its layout has");
        file_.write(tail_);
        file_.close();
        return file_;
    }

private:
    AtomicFile file_;
    Size size_;
    bool complex_;
    int planesLeft_;
    std::string tail_;
};

} // namespace

std::unique_ptr<ValueWriter> createContiguousWriter(const std::filesystem::path& path,
                                                    const ValueLayout& layout, Envelope envelope) {
    return std::make_unique<ContiguousWriter>(path, layout, std::move(envelope));
}

std::string littleEndianBytes(std::uint64_t number, int count) {
    std::string bytes;
    for (; count > 0; --count, number >>= 8)
        bytes += static_cast<char>(number & 0xff);
    return bytes;
}

} // namespace hololoupe
