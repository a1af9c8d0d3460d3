#pragma once

#include <QObject>

#include <memory>

namespace hololoupe {

class Image;
class Workbench;

/// Watches the document and its pictures, and puts up the notices that they call for.
class Adviser : public QObject {
    Q_OBJECT

public:
    explicit Adviser(Workbench& bench);

private:
    void adviseOnOptics();
    void adviseOnFilm();
    void adviseOnRendering();
    void checkExposure();
    void adviseOnView();
    void tellChoices();

    Workbench& bench_;
    std::weak_ptr<const Image> checkedFrame_;
    bool isSaturated_ = false;
};

} // namespace hololoupe
