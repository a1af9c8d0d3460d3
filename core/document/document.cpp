#include "core/document/document.h"

#include "core/document/recipe_file.h"

namespace hololoupe {
namespace {

/// The depth is not undone with the edits, so an edit may put the source in front of it.
void keepDepthsBeforeSource(Recipe& recipe) {
    const double source = recipe.optics.sourceDistance;
    if (source > 0 && recipe.z >= source)
        recipe.z = 0;
    if (source > 0 && recipe.depthRange && recipe.depthRange->to >= source)
        recipe.depthRange.reset();
}

bool correctsFrames(const Step& step, int first, int last) {
    const auto* correction = std::get_if<Step::Correction>(&step.change);
    return correction && correction->detection.frame >= first && correction->detection.frame <= last;
}

} // namespace

void Document::open(const OpenRecipe& opened) {
    loader_ = opened.loader;
    recipe_ = opened.recipe;
    recipeFile_ = opened.recipeFile;
    source_ = loader_->info();
    frame_ = 0;
    recipeRevision_ = opened.recipeRevision;
    history_ = {};
    particles_.replaceAll({});
    particles_.frameRate = source_.frameRate;
    if (opened.isUnsaved)
        history_.resetClean();
    announce(Event::Opened);
    announce(Event::HistoryChanged);
    announce(Event::Changed);
}

void Document::edit(const std::string& name, const std::function<void(Recipe&)>& change, Gesture gesture) {
    push(name, afterChange(change), gesture);
}

void Document::edit(const std::string& name, const std::function<void(Recipe&)>& change,
                    const Recipe& recognised) {
    Recipe after = afterChange(change);
    takeChoices(after, recognised);
    push(name, std::move(after), Gesture::None);
}

Recipe Document::afterChange(const std::function<void(Recipe&)>& change) const {
    Recipe after = recipe_;
    change(after);
    closeWhatChanged(after, recipe_);
    keepDepthsBeforeSource(after);
    return after;
}

void Document::push(const std::string& name, Recipe after, Gesture gesture) {
    validate(after);
    if (after == recipe_)
        return;
    history_.push({name, Step::RecipeEdit{recipe_, after}, gesture});
    restore(std::move(after));
    announce(Event::HistoryChanged);
}

void Document::correct(const std::string& name, const Step::Correction& correction) {
    history_.push({name, correction});
    carryOut(history_.steps().back(), true);
    announce(Event::HistoryChanged);
}

bool Document::hasCorrections(int first, int last) const {
    return std::any_of(history_.steps().begin(), history_.steps().begin() + history_.index(),
                       [&](const Step& step) { return correctsFrames(step, first, last); });
}

void Document::forgetCorrections(int first, int last) {
    history_.removeIf([&](const Step& step) { return correctsFrames(step, first, last); });
    announce(Event::HistoryChanged);
}

void Document::goToStep(int index) {
    index = std::clamp(index, 0, history_.count());
    while (history_.index() != index) {
        const bool isForward = history_.index() < index;
        carryOut(isForward ? history_.forward() : history_.back(), isForward);
    }
    announce(Event::HistoryChanged);
}

void Document::markUnmodified() {
    history_.setClean();
    announce(Event::HistoryChanged);
}

void Document::carryOut(const Step& step, bool isForward) {
    if (const auto* edit = std::get_if<Step::RecipeEdit>(&step.change))
        return restore(isForward ? edit->after : edit->before);
    const auto& [detection, adds] = std::get<Step::Correction>(step.change);
    particles_.setPresent(detection, adds == isForward);
    announce(Event::ParticlesCorrected);
}

void Document::takeChoicesOf(const Recipe& suited) {
    Recipe moved = recipe_;
    takeChoices(moved, suited);
    navigate(moved);
}

void Document::setDepth(double z) {
    Recipe moved = recipe_;
    moved.z = z;
    navigate(moved);
}

void Document::setDepthRange(std::optional<DepthRange> range) {
    Recipe moved = recipe_;
    moved.depthRange = range;
    navigate(moved);
}

void Document::setSlicePoint(Point point) {
    Recipe moved = recipe_;
    moved.slicePoint = point;
    navigate(moved);
}

void Document::setFrame(int frame) {
    frame = std::max(0, std::min(frame, frameCount() - 1));
    if (std::exchange(frame_, frame) != frame)
        announce(Event::Changed);
}

void Document::rereadSource() {
    source_ = loader_->info();
    announce(Event::Changed);
}

void Document::saveAs(const std::filesystem::path& file) {
    saveRecipe(recipe_, file);
    recipeFile_ = file;
    recipeRevision_ = revisionOfRecipe(file);
    markUnmodified();
    announce(Event::Saved);
}

void Document::restore(Recipe recipe) {
    recipe.z = recipe_.z;
    recipe.depthRange = recipe_.depthRange;
    recipe.slicePoint = recipe_.slicePoint;
    keepDepthsBeforeSource(recipe);
    recipe_ = std::move(recipe);
    announce(Event::Changed);
}

void Document::navigate(const Recipe& moved) {
    validate(moved);
    if (moved == recipe_)
        return;
    recipe_ = moved;
    announce(Event::Changed);
}

} // namespace hololoupe
