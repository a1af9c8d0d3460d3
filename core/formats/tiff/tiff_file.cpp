#include "core/formats/tiff/tiff_file.h"

#include "core/base/error.h"

#include <array>
#include <cstdio>
#include <mutex>

namespace hololoupe {
namespace {

// Before 4.5 libtiff has only global handlers. They run in the calling thread, which keeps handles apart.
thread_local std::string firstComplaint;

void keepComplaint(const char* /*module*/, const char* format, va_list values) {
    std::array<char, 512> text{};
    std::vsnprintf(text.data(), text.size(), format, values);
    if (firstComplaint.empty())
        firstComplaint = text.data();
}

} // namespace

/// Libtiff reads through this, and maps nothing: a mapped file that shrinks kills the process.
struct TiffFile::Reader {
    InputFile file;
    std::uint64_t position = 0;

    static tmsize_t read(thandle_t self, void* target, tmsize_t wanted) try {
        auto& [input, at] = *static_cast<Reader*>(self);
        const std::size_t count = std::min<std::uint64_t>(wanted, input.size() - std::min(at, input.size()));
        input.read(at, {static_cast<std::byte*>(target), count});
        at += count;
        return static_cast<tmsize_t>(count);
    } catch (const Error&) {
        return 0;
    }
    static toff_t seek(thandle_t self, toff_t offset, int from) {
        auto& [input, at] = *static_cast<Reader*>(self);
        return at = offset + (from == SEEK_CUR ? at : from == SEEK_END ? input.size() : 0);
    }
    static toff_t size(thandle_t self) { return static_cast<Reader*>(self)->file.size(); }
};

const InputFile& TiffFile::input() const {
    return reader_->file;
}

TiffFile::TiffFile(InputFile input)
    : reader_(std::make_shared<Reader>(Reader{std::move(input)})), handle_(nullptr, TIFFClose) {
    static std::once_flag silenced;
    std::call_once(silenced, [] {
        TIFFSetErrorHandler(keepComplaint);
        TIFFSetWarningHandler(nullptr);
    });
    check([&] {
        handle_.reset(TIFFClientOpen(
            "TIFF", "rm", reader_.get(), Reader::read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; },
            Reader::seek, [](thandle_t) { return 0; }, Reader::size, nullptr, nullptr));
        return handle_ != nullptr;
    });
}

void TiffFile::forgetComplaint() {
    firstComplaint.clear();
}

void TiffFile::throwComplaint() {
    throw Error("the TIFF file is cut short or damaged ({})",
                firstComplaint.empty() ? "libtiff gives no reason" : firstComplaint);
}

} // namespace hololoupe
