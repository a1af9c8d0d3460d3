#include "core/engine/worker.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include "core/document/questions.h"
#include <future>

namespace hololoupe::test {

class WorkerTest : public QObject {
    Q_OBJECT

    /// Runs `question` on the worker, and gives its answer or throws what it threw.
    template <class Question>
    static auto ask(Worker& worker, Question question) {
        using Task = std::packaged_task<std::invoke_result_t<Question, Worker::Access&>(Worker::Access&)>;
        const auto task = std::make_shared<Task>(question);
        auto answer = task->get_future();
        worker.post([task](Worker::Access& access, const std::stop_token&) { (*task)(access); });
        return answer.get();
    }

private slots:
    void runsPostsInOrderAndThenOnlyTheNewest() {
        std::string order;
        std::promise<void> begun, allPosted, done;
        Worker worker(Backend::Cpu);
        const auto writes = [&](char letter) { return [&order, letter](auto&, auto&) { order += letter; }; };
        worker.postNewest([&](auto&, auto&) {
            begun.set_value();
            allPosted.get_future().wait();
            order += '1';
        });
        begun.get_future().wait();
        worker.post(writes('a'));
        worker.postNewest(writes('2'));
        worker.post(writes('b'));
        worker.postNewest([&](auto&, auto&) {
            order += '3';
            done.set_value();
        });
        worker.post(writes('c'));
        allPosted.set_value();
        done.get_future().wait();
        QCOMPARE(order, "1abc3");
    }

    void switchesOnlyToABackEndThatOpens() {
        const Recording recording{noise({8, 8}, 1).realImage()};
        Worker worker(Backend::Cpu);
        const auto render = [&] {
            return ask(worker, [&](Worker::Access& access) {
                return access.engine().render(recording, {}, View::Raw);
            });
        };
        for (const Backend backend : realBackends) {
            const auto before = render();
            // Caught on the worker, since ThreadSanitizer cannot see libstdc++ share an exception.
            const QString refusal = ask(
                worker, [&](Worker::Access& access) { return messageOf([&] { access.switchTo(backend); }); });
            const auto after = render();
            if (survey(backend).devices.empty()) {
                QVERIFY(refusal.contains("is not available"));
                QCOMPARE(&after->device(), &before->device());
            } else {
                QCOMPARE(after->device().info().backend, nameOf(backend));
            }
            QVERIFY(std::ranges::equal(after->hostValues(), before->hostValues()));
        }
    }

    void cancelsItsWorkWhenItCloses() {
        const Recording recording{noise({64, 64}, 1).realImage()};
        const Recipe endless{.optics = lensless,
                             .cleans = std::vector<Clean>(maxCleans, {{30, 30}, 200e-6, 5})};
        QString outcome;
        std::promise<void> begun;
        {
            Worker worker(Backend::Cpu);
            worker.post([&](Worker::Access& access, const std::stop_token& closing) {
                begun.set_value();
                outcome = messageOf(
                    [&] { access.engine().render(recording, endless, View::Phase, Progress(closing)); });
            });
            worker.post([&](auto&, auto&) { outcome = "ran after closing"; });
            begun.get_future().wait();
        }
        QCOMPARE(outcome, "cancelled");
    }
};

HOLOLOUPE_SUITE(WorkerTest, "worker")

} // namespace hololoupe::test

#include "worker_test.moc"
