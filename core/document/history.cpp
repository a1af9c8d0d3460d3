#include "core/document/history.h"

namespace hololoupe {

void History::push(Step step) {
    steps_.resize(index_);
    if (cleanIndex_ > index_)
        resetClean();
    if (step.gesture == Gesture::None || index_ == 0 || steps_.back().gesture != step.gesture || isClean()) {
        steps_.push_back(std::move(step));
        ++index_;
        return;
    }
    auto& merged = std::get<Step::RecipeEdit>(steps_.back().change);
    merged.after = std::move(std::get<Step::RecipeEdit>(step.change).after);
    steps_.back().name = std::move(step.name);
    if (merged.after == merged.before)
        steps_.resize(--index_);
}

void History::removeIf(const std::function<bool(const Step&)>& isObsolete) {
    const auto keptAmongFirst = [&](int steps) {
        return static_cast<int>(
            std::count_if(steps_.begin(), steps_.begin() + steps, std::not_fn(isObsolete)));
    };
    index_ = keptAmongFirst(index_);
    if (cleanIndex_)
        cleanIndex_ = keptAmongFirst(*cleanIndex_);
    std::erase_if(steps_, isObsolete);
}

} // namespace hololoupe
