#pragma once

#include "app/gui/state/renderer.h"

namespace hololoupe {

/// Changes the document on the user's behalf, and turns a refusal into a notice.
class Editor : public QObject {
    Q_OBJECT

public:
    Editor(ObservedDocument& document, ViewState& viewState, Notices& notices, Tasks& tasks,
           Renderer& renderer)
        : document_(document), viewState_(viewState), notices_(notices), tasks_(tasks), renderer_(renderer) {}

    /// Returns false if the document refuses the change.
    bool edit(const QString& name, const std::function<void(Recipe&)>& change,
              Gesture gesture = Gesture::None);

    /// For a change of the files that are read: it is made only once they have loaded.
    void editInputs(const QString& name, const std::function<void(Recipe&)>& change);

    void changeMode(Mode mode);

    /// Choosing the same average again takes in the frames that a watched folder has gained.
    void setBackground(const Background& background);

    /// Whether a change reaches the cleans that follow the same object in other frames.
    enum class Reach { ThisFrame, WholeSeries };
    /// `name` takes "clean 3" or "4 cleans" as %1.
    bool editSelectedCleans(const QString& name, const std::function<void(Clean&)>& change, Reach reach,
                            Gesture gesture = Gesture::None);
    /// Puts these cleans in the place of the first of those, or at the end, and selects them.
    bool replaceCleans(const QString& name, std::vector<std::size_t> old,
                       const std::vector<Clean>& replacements);
    void deleteSelectedCleans();

    /// Appends these regions, and selects them.
    bool addRegions(const QString& name, const std::vector<Roi>& regions, Gesture gesture = Gesture::None);
    void deleteSelectedRegions();
    /// The region that was selected last, or null.
    const Roi* selectedRegion() const;
    /// The pixels of the picture in that region's box, unless it is a line.
    std::optional<Region> selectedBox() const;

    /// Moves the plane, and shows it.
    void goToDepth(double z);

private:
    std::vector<std::size_t> selectedCleans(Reach reach) const;
    QString nameOfSelection() const;

    ObservedDocument& document_;
    ViewState& viewState_;
    Notices& notices_;
    Tasks& tasks_;
    Renderer& renderer_;
};

} // namespace hololoupe
