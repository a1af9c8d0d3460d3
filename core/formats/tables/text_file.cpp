#include "core/formats/tables/text_file.h"

#include "core/base/error.h"
#include "core/platform/input_file.h"

#include <iconv.h>
#include <memory>

namespace hololoupe {
namespace {

std::string fromUtf16(std::string wide) {
    const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", "UTF-16"), iconv_close);
    std::string text(wide.size() / 2 * 3, '\0');
    char *from = wide.data(), *to = text.data();
    std::size_t unread = wide.size(), room = text.size();
    iconv(converter.get(), &from, &unread, &to, &room);
    if (unread > 0)
        throw Error("its UTF-16 text is cut short or damaged");
    text.resize(text.size() - room);
    return text;
}

} // namespace

std::string readText(const std::filesystem::path& file, std::uint64_t maxBytes) {
    const InputFile input(file);
    if (input.size() > maxBytes)
        throw Error("its {} bytes are over the limit of {} ({} MB)", input.size(), maxBytes, maxBytes >> 20);
    std::string text = input.read(0, input.size());
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        text = fromUtf16(std::move(text));
    else if (text.starts_with("\xef\xbb\xbf"))
        text.erase(0, 3);
    if (text.starts_with("PK\x03\x04"))
        throw Error("it is a workbook or an archive, not text: save it as CSV");
    if (text.find('\0') != std::string::npos)
        throw Error("it is not text in UTF-8, or in UTF-16 with a byte order mark");
    return text;
}

} // namespace hololoupe
