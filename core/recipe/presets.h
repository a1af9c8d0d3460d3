#pragma once

#include "core/recipe/optics.h"

#include <map>
#include <string>
#include <string_view>

namespace hololoupe {

/// A lab's set-ups, by name.
using Presets = std::map<std::string, Optics>;

std::string presetsToJson(const Presets& presets);
Presets presetsFromJson(std::string_view text);

} // namespace hololoupe
