#pragma once

#include "core/analysis/focus/focus.h"
#include "core/recipe/look.h"
#include "core/recipe/scale.h"

#include <QObject>

#include "core/jobs/measure.h"
#include <map>

namespace hololoupe {

/// What the user has pointed at.
struct Marks {
    std::vector<std::size_t> cleans;  ///< In the order in which they were selected.
    std::vector<std::size_t> regions; ///< Likewise.

    /// The last clean that was selected.
    std::optional<std::size_t> clean() const {
        return cleans.empty() ? std::nullopt : std::optional(cleans.back());
    }
    bool holdsRegion(std::size_t index) const { return std::ranges::count(regions, index) > 0; }
    bool holdsClean(std::size_t index) const { return std::ranges::count(cleans, index) > 0; }
};

/// What is drawn over the picture.
struct Guides {
    bool scaleBar = true;
    bool colourBar = true;
    bool cleanMarkers = true;
    bool particles = true;
    bool objects = true;
    bool regions = true;
};

/// How the document is being looked at. None of it is undone.
class ViewState : public QObject {
    Q_OBJECT

public:
    View view() const { return view_; }
    /// Leaves modulus and phase side by side.
    void setView(View view);
    /// Goes back to the last view of a plane, unless one is shown.
    void showPlane();
    /// The unwrapped phase, in the unit that it was last shown in.
    View unwrappedView() const { return unwrappedView_; }

    Split split() const { return split_; }
    void setSplit(Split split);

    /// While true, the cleans are left out.
    bool isPeeking() const { return isPeeking_; }
    void setPeeking(bool isPeeking);

    /// The pane that the display controls and the measurements refer to.
    int activePane() const { return activePane_; }
    void setActivePane(int pane);

    /// Each view keeps its own.
    LookChoice lookOf(View view) const;
    void setLook(View view, const LookChoice& look);
    const std::map<View, LookChoice>& looks() const { return looks_; }
    void setLooks(std::map<View, LookChoice> looks);

    const Guides& guides() const { return guides_; }
    void setGuide(bool Guides::*guide, bool isShown);

    const Marks& marks() const { return marks_; }
    /// Selecting things of one kind lets go of the other kind.
    void mark(std::vector<std::size_t> Marks::*kind, const std::vector<std::size_t>& selected);

    /// The last search, whose curve is plotted.
    const std::optional<Focus>& focus() const { return focus_; }
    void setFocus(std::optional<Focus> focus);

    /// Forgets what belonged to the last document.
    void reset();

signals:
    /// Other pictures are needed.
    void contentChanged();
    void lookChanged();
    void marksChanged();
    void focusChanged();

private:
    View view_ = View::Modulus, planeView_ = View::Modulus, unwrappedView_ = View::Unwrapped;
    Split split_ = Split::None;
    bool isPeeking_ = false;
    int activePane_ = 0;
    std::map<View, LookChoice> looks_;
    Guides guides_;
    Marks marks_;
    std::optional<Focus> focus_;
};

/// False while the recipe lacks something that the view needs.
inline bool canShow(const Recipe& recipe, View view) {
    return hasOpticsFor(recipe, view) && knowsMaterial(recipe, view) &&
           !(view == View::DryMass && recipe.kind().isInline);
}

QString titleOf(View view);
/// With its unit.
QString quantityTitleOf(View view);
QString titleOf(CleanKind kind);

} // namespace hololoupe
