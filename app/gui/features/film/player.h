#pragma once

#include "app/gui/state/observed_document.h"
#include "app/gui/state/tasks.h"

#include <QElapsedTimer>
#include <QTimer>

namespace hololoupe {

/// Moves the document through its frames: by the clock, or to each new file of a watched folder.
class Player : public QObject {
    Q_OBJECT

public:
    static constexpr double slowest = 0.01, fastest = 1e7;

    Player(ObservedDocument& document, Tasks& tasks);

    bool isPlaying() const { return ticks_.isActive(); }
    void setPlaying(bool plays);
    /// Stops playing. Within the range, it goes round if the player loops.
    void step(int frames);

    /// Frames a second. Frames that the engine has no time for are left out.
    double rate() const;
    void setRate(double rate);
    std::optional<double> chosenRate() const { return rate_; }

    bool loops() const { return loops_; }
    void setLooping(bool loops);

    /// The range that is played and exported, both ends included.
    int first() const { return first_; }
    int last() const { return last_.value_or(document_.frameCount() - 1); }
    void setRange(int first, int last);
    /// One for each picture of the range.
    std::vector<int> frames() const;

    bool canWatch() const;
    bool isWatching() const { return polls_.isActive(); }
    void setWatching(bool watches);

signals:
    void changed();

private:
    void reset();
    void restartClock();
    void tick();
    void poll();

    ObservedDocument& document_;
    Tasks& tasks_;
    QTimer ticks_, polls_;
    QElapsedTimer clock_;
    int clockStart_ = 0;         ///< The frame at which the clock started.
    int played_ = 0;             ///< The last frame that the clock chose.
    std::optional<double> rate_; ///< The user's choice.
    bool loops_ = true;
    int first_ = 0;
    std::optional<int> last_; ///< Empty for the end of the film, wherever that comes to lie.
};

} // namespace hololoupe
