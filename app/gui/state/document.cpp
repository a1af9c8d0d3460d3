#include "app/gui/state/document.h"

#include "core/io/recipe_file.h"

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

} // namespace

class Document::Edit final : public QUndoCommand {
public:
    Edit(Document& document, const QString& name, Recipe after, Gesture gesture)
        : QUndoCommand(name), document_(document), before_(document.recipe_), after_(std::move(after)),
          gesture_(gesture) {}

    void undo() override { document_.restore(before_); }
    void redo() override { document_.restore(after_); }
    int id() const override { return static_cast<int>(gesture_); }

    bool mergeWith(const QUndoCommand* later) override {
        after_ = static_cast<const Edit*>(later)->after_;
        setText(later->text());
        setObsolete(after_ == before_);
        return true;
    }

private:
    Document& document_;
    Recipe before_, after_;
    Gesture gesture_;
};

void Document::open(const OpenRecipe& opened) {
    loader_ = opened.loader;
    recipe_ = opened.recipe;
    recipeFile_ = opened.recipeFile;
    source_ = loader_->info();
    frame_ = 0;
    recipeRevision_ = opened.recipeRevision;
    history_.clear();
    if (opened.isUnsaved)
        history_.resetClean();
    emit this->opened();
    emit changed();
}

void Document::edit(const QString& name, const std::function<void(Recipe&)>& change, Gesture gesture) {
    push(name, afterChange(change), gesture);
}

void Document::edit(const QString& name, const std::function<void(Recipe&)>& change,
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

void Document::push(const QString& name, Recipe after, Gesture gesture) {
    validate(after);
    if (after != recipe_)
        history_.push(new Edit(*this, name, std::move(after), gesture));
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
        emit changed();
}

void Document::rereadSource() {
    source_ = loader_->info();
    emit changed();
}

void Document::saveAs(const std::filesystem::path& file) {
    saveRecipe(recipe_, file);
    recipeFile_ = file;
    recipeRevision_ = revisionOfRecipe(file);
    history_.setClean();
    emit saved();
}

void Document::restore(Recipe recipe) {
    recipe.z = recipe_.z;
    recipe.depthRange = recipe_.depthRange;
    recipe.slicePoint = recipe_.slicePoint;
    keepDepthsBeforeSource(recipe);
    recipe_ = std::move(recipe);
    emit changed();
}

void Document::navigate(const Recipe& moved) {
    validate(moved);
    if (moved == recipe_)
        return;
    recipe_ = moved;
    emit changed();
}

} // namespace hololoupe
