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

// TIFFCleanup, unlike TIFFClose, leaves the descriptor to its owner.
TiffFile::TiffFile(InputFile input) : input_(std::move(input)), handle_(nullptr, TIFFCleanup) {
    static std::once_flag silenced;
    std::call_once(silenced, [] {
        TIFFSetErrorHandler(keepComplaint);
        TIFFSetWarningHandler(nullptr);
    });
    check([&] {
        // "m" turns memory mapping off: a mapped file that shrinks kills the process.
        handle_.reset(TIFFFdOpen(input_.descriptor(), "TIFF", "rm"));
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
