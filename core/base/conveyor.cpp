#include "core/base/conveyor.h"

namespace hololoupe {

void Conveyor::add(Work work) {
    Finish finish;
    if (lanes_ == 0) {
        finish = work(0, Progress());
    } else {
        if (underWay_.size() == lanes_)
            finish = takeOldest();
        underWay_.push_back(
            std::async(std::launch::async, std::move(work), added_++ % lanes_, Progress(stop_.get_token())));
    }
    if (finish)
        finish();
}

void Conveyor::finishAll() {
    while (!underWay_.empty())
        if (const Finish finish = takeOldest())
            finish();
}

Conveyor::Finish Conveyor::takeOldest() {
    while (underWay_.front().wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
        whileWaiting_();
    std::future<Finish> oldest = std::move(underWay_.front());
    underWay_.pop_front();
    return oldest.get();
}

} // namespace hololoupe
