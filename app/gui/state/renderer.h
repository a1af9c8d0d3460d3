#pragma once

#include "app/gui/state/observed_document.h"
#include "app/gui/state/tasks.h"
#include "app/gui/state/view_state.h"

#include <QTimer>

namespace hololoupe {

struct Layer : Pane {
    std::shared_ptr<const Picture> picture;
    std::vector<float> samples; ///< In rising order. Always of the cleaned picture, so that both look alike.
    /// The limits before the cleans. The automatic ones keep at least these, or a good clean would look like
    /// noise.
    std::optional<Limits> uncleanedLimits;
};

/// What the engine made of one request.
struct Rendering {
    std::vector<Layer> layers;
    Recipe recipe; ///< With the twin rounds that are done so far.
    Findings findings;
    int frameIndex = 0;
    DeviceInfo device;
    double milliseconds = 0;
    Warnings warnings;
    bool awaitsCleans = false; ///< It is the first of its document, and shown before its cleans are done.
    std::shared_ptr<const Image> frame;

    PlaneScale scaleOf(View view) const {
        return hololoupe::scaleOf(recipe, view, frame ? frame->size() : Size());
    }
};

/// What the screen shows of a plane while its depth is dragged on a CPU. Nothing is ever measured in it.
struct Preview {
    std::shared_ptr<const Picture> picture;
    int step = 1; ///< The image's pixels to each of the picture's, along a side.
    std::optional<Limits> bulk;
};

/// Keeps the pictures in step with the document, through the worker.
class Renderer : public QObject {
    Q_OBJECT

public:
    Renderer(ObservedDocument& document, ViewState& viewState, Notices& notices, Tasks& tasks,
             Worker& worker);

    const Rendering& rendering() const { return rendering_; }
    /// Its picture is null unless it is newer than the rendering.
    const Preview& preview() const { return preview_; }
    /// The pixels that are in view, and how many of the screen's each covers along a side.
    void setSight(Region region, double zoom) { sight_ = {region, zoom}; }
    /// Null while there is no picture.
    const Layer* activeLayer() const;

    /// The chosen view, or the hologram while that one lacks its optics.
    View shownView() const;

    /// The pixels that the view on show covers.
    Region pictureRegion() const {
        return pictureRegionOf(document_.recipe(), viewState_.view(), document_.size());
    }

    /// The user's choice, with limits where the automatic ones alone would not do.
    LookChoice choiceFor(const Layer& layer) const;
    Look lookOf(const Layer& layer) const { return resolveLook(choiceFor(layer), layer.view, layer.samples); }

    /// Computes the pictures again, though the recipe is the same.
    void refresh();
    bool isIdle() const { return !isScheduled_ && answered_ == asked_ && !owesExactPlane_; }
    /// How much of a slow picture is done.
    double fraction() const { return fraction_; }

    /// Off while the display takes pictures straight from the device.
    void setFetchesToHost(bool fetches) { fetchesToHost_ = fetches; }

signals:
    void rendered();
    void previewed();

private:
    struct Request {
        Snapshot snapshot;
        std::vector<Pane> panes;

        bool operator==(const Request&) const = default;
    };
    struct Answer {
        int number = 0;
        Rendering rendering;
        QString failure;
        bool isFinal = true;
        Preview preview; ///< In place of the rendering.
    };

    /// Many calls in one turn of the event loop make one request.
    void schedule();
    Request currentRequest() const;
    void ask();
    /// Returns false where the exact plane is quick enough, or a preview would not be quicker.
    bool askForPreview(const Request& request, int number);
    /// On the worker. Shows the twin fading, and returns false if a newer request has come meanwhile.
    bool showTwinRounds(Worker::Access& access, Request request, int number, bool fetchesToHost,
                        const Progress& progress);
    /// On the worker. A document that opens with many cleans shows its frame meanwhile.
    void showBeforeCleans(Worker::Access& access, Request request, int number, bool fetchesToHost,
                          const Progress& progress);
    /// On the worker. A drag of the depth keeps the limits of the plane in which the cleans last changed.
    std::optional<Limits> uncleanedLimitsOf(Worker::Access& access, const Snapshot& snapshot,
                                            const Recording& recording, View view, const Progress& progress);
    Rendering compute(Worker::Access& access, const Request& request, bool fetchesToHost,
                      const Progress& progress);
    void deliver(Answer answer);
    void awaitQuickAnswer();
    void collect();
    void receive(Answer answer);
    void giveUpAbandonedSweep();

    ObservedDocument& document_;
    ViewState& viewState_;
    Notices& notices_;
    Tasks& tasks_;
    Worker& worker_;
    Rendering rendering_;
    Request lastRequest_;
    Preview preview_;
    std::optional<Limits> firstBulk_; ///< Of the drag's first preview.
    std::pair<Region, double> sight_;
    QTimer dragRest_; ///< It runs for a moment after each change of the depth alone.
    bool owesExactPlane_ = false;
    bool fetchesToHost_ = true;
    bool isScheduled_ = false;
    std::atomic<int> asked_ = 0;
    int answered_ = 0;
    std::atomic<double> fraction_ = 0;
    int firstOfDocument_ = 0;
    int sweep_ = 0; ///< The number of the last request that sweeps the depth.

    std::map<View, std::pair<Snapshot, std::optional<Limits>>> uncleanedLimits_; ///< Only the worker uses it.

    /// Holds only the newest, so that pictures cannot pile up behind a slow display.
    std::optional<Answer> inbox_;
    std::mutex inboxMutex_;
    std::condition_variable delivered_;
};

} // namespace hololoupe
