#pragma once

#include "core/io/open_recipe.h"
#include "core/model/depths.h"
#include "core/model/progress.h"

#include <QUndoStack>

namespace hololoupe {

/// A document at one moment, for work on another thread.
struct Snapshot {
    std::shared_ptr<RecordingLoader> loader;
    Recipe recipe;
    int frame = 0;

    Recording load(const Progress& progress) const { return loader->load(recipe, frame, progress); }
    bool operator==(const Snapshot&) const = default;
};

/// The open recording and its recipe, with the history of edits. It belongs to the GUI thread.
class Document : public QObject {
    Q_OBJECT

public:
    /// Edits that carry the same gesture, one after the other, are one step of the history.
    enum class Gesture : int { None = -1 };

    void open(const OpenRecipe& opened);
    bool isOpen() const { return loader_ != nullptr; }

    const Recipe& recipe() const { return recipe_; }
    const std::shared_ptr<RecordingLoader>& loader() const { return loader_; }
    const SourceInfo& source() const { return source_; }
    /// After the loader has found more frames.
    void rereadSource();
    Size size() const { return source_.size; }
    int frameCount() const { return loader_ ? source_.frames : 0; }
    int frame() const { return frame_; }
    /// The frame's number in time, which detections bear.
    int frameNumber() const { return source_.numbers.numberOf(frame_); }
    DepthRange depthRange() const { return depthRangeOf(recipe_, size()); }

    Snapshot snapshot() const { return {loader_, recipe_, frame_}; }

    Gesture beginGesture() { return static_cast<Gesture>(++gestures_); }

    /// Throws Error, and changes nothing, if the result is not a valid recipe.
    void edit(const QString& name, const std::function<void(Recipe&)>& change,
              Gesture gesture = Gesture::None);

    /// The same for a change after which the recording has decided anew what is left open.
    void edit(const QString& name, const std::function<void(Recipe&)>& change, const Recipe& recognised);

    /// Moving through the depth is looking, not editing: it is saved, but neither undone nor asked about.
    void setDepth(double z);
    /// Nothing gives the range that follows the optics.
    void setDepthRange(std::optional<DepthRange> range);
    /// Takes the choices that suit the plane shown, which are no edit either.
    void takeChoicesOf(const Recipe& suited);
    void setSlicePoint(Point point);
    /// Takes the nearest frame that there is.
    void setFrame(int frame);

    QUndoStack& history() { return history_; }
    bool isModified() const { return !history_.isClean(); }

    const std::filesystem::path& recipeFile() const { return recipeFile_; }
    /// Of the recipe's file, when this window last read or wrote it.
    const std::string& recipeRevision() const { return recipeRevision_; }
    void saveAs(const std::filesystem::path& file);

signals:
    void opened();
    /// The recipe or the frame changed in any way, by opening too.
    void changed();
    void saved();

private:
    class Edit;

    Recipe afterChange(const std::function<void(Recipe&)>& change) const;
    void push(const QString& name, Recipe after, Gesture gesture);
    void restore(Recipe recipe);
    void navigate(const Recipe& moved);

    std::shared_ptr<RecordingLoader> loader_;
    SourceInfo source_;
    Recipe recipe_;
    int frame_ = 0;
    std::filesystem::path recipeFile_;
    std::string recipeRevision_;
    QUndoStack history_;
    int gestures_ = 0;
};

} // namespace hololoupe
