#pragma once

#include "core/formats/format.h"

namespace hololoupe {

inline constexpr const char* rawFormatName = "Raw";

const std::vector<Format>& allFormats();
/// Those that can be written, in the order in which they are offered.
std::vector<const ExportFormat*> exportFormats();

/// By the file's signature. It is null for an unknown one, here and below.
const Format* formatOf(const InputFile& file);
const Format* formatByExtension(const std::filesystem::path& file);

/// True for a name that is usual for bare pixels.
bool hasRawExtension(const std::filesystem::path& file);

/// Throws Unsettled where the options leave a choice open, or an Error that names the file and the cause, as
/// does the source.
std::unique_ptr<FrameSource> openOneFile(const std::filesystem::path& path,
                                         const SourceOptions& options = {});

} // namespace hololoupe
