#pragma once

#include "core/document/recipe_file.h"

namespace hololoupe {

inline constexpr std::uint64_t maxDocumentBytes = std::uint64_t{4} << 30;

/// Throws an Error for a text that is too long, without its results.
void requireRecipeFits(std::size_t bytes);

/// A document is a recipe's JSON with more keys. Its results are one long string, which is kept apart since
/// the JSON library would take seconds over it.
struct DocumentText {
    std::string json;    ///< With that string left empty.
    std::string results; ///< From packedResults().

    /// Throws an Error if the rest is over the limit for a recipe.
    static DocumentText of(std::string whole);
    /// It changes whenever the text does.
    std::string revision() const;
};

/// Paths are written relative to `folder`. Throws an Error for a document that would be too large to open.
std::string documentToText(const Recipe& recipe, const Work& work, const SavedAs& savedAs,
                           const std::filesystem::path& folder);

/// All but the recipe. Throws an Error that names the key at fault.
StoredDocument workInText(const DocumentText& text, const std::filesystem::path& folder);

} // namespace hololoupe
