// Tells ThreadSanitizer that a call which is queued for the window's thread comes after what its sender did
// before. Qt's queue has a lock for that, which the sanitizer cannot see in a Qt that was built without it.
#include <QCoreApplication>
#include <sanitizer/tsan_interface.h>

namespace hololoupe::test {
namespace {

char queue = 0;

class Receipt final : public QObject {
    using QObject::QObject;

    bool eventFilter(QObject* /*receiver*/, QEvent* event) override {
        if (event->type() == QEvent::MetaCall)
            __tsan_acquire(&queue);
        return false;
    }
};

void watchQueue() {
    qApp->installEventFilter(new Receipt(qApp));
}
Q_COREAPP_STARTUP_FUNCTION(watchQueue)

} // namespace

// The linker sends the calls of QMetaObject::invokeMethod here.
bool invoke(QObject*, void*, Qt::ConnectionType, void*) asm("__real_" HOLOLOUPE_INVOKE);
bool releaseAndInvoke(QObject*, void*, Qt::ConnectionType, void*) asm("__wrap_" HOLOLOUPE_INVOKE);

bool releaseAndInvoke(QObject* receiver, void* call, Qt::ConnectionType type, void* result) {
    __tsan_release(&queue);
    return invoke(receiver, call, type, result);
}

} // namespace hololoupe::test
