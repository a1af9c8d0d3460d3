#pragma once

#include "core/recipe/detection.h"
#include "core/recipe/recipe.h"
#include <functional>
#include <variant>

namespace hololoupe {

/// Edits that carry the same gesture, one after the other, are one step of the history.
enum class Gesture : int { None = -1 };

/// One step that can be undone.
struct Step {
    struct RecipeEdit {
        Recipe before, after;
    };

    /// A detection that the user added or deleted.
    struct Correction {
        Detection detection;
        bool adds = true;
    };

    std::string name;
    std::variant<RecipeEdit, Correction> change;
    Gesture gesture = Gesture::None;
};

/// The steps of a document, and how many of them are done. The Document carries them out.
class History {
public:
    const std::vector<Step>& steps() const { return steps_; }
    int count() const { return static_cast<int>(steps_.size()); }
    /// How many steps are done. Those that follow can be redone.
    int index() const { return index_; }
    bool canUndo() const { return index_ > 0; }
    bool canRedo() const { return index_ < count(); }

    /// True at the place in the history that was last saved.
    bool isClean() const { return cleanIndex_ == index_; }
    void setClean() { cleanIndex_ = index_; }
    /// For a document that no file holds, at any place in its history.
    void resetClean() { cleanIndex_.reset(); }

    /// Adds a step that was just done, in place of those that could be redone.
    void push(Step step);
    /// These two return the step to undo or to do again.
    const Step& back() { return steps_.at(--index_); }
    const Step& forward() { return steps_.at(index_++); }
    /// Drops the steps that no longer apply.
    void removeIf(const std::function<bool(const Step&)>& isObsolete);

private:
    std::vector<Step> steps_;
    int index_ = 0;
    std::optional<int> cleanIndex_ = 0;
};

} // namespace hololoupe
