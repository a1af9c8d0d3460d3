#pragma once

#include "app/gui/canvas/surface.h"

#include <QOpenGLWidget>

namespace hololoupe {

/// Draws from a texture of floats; contrast, colours, zoom and pan are the shader's business.
class GlSurface final : public QOpenGLWidget, public Surface {
    Q_OBJECT

public:
    enum class Support { None, Software, Hardware };

    /// Showing a QOpenGLWidget where there is no OpenGL crashes, so this must be asked first.
    static Support support();
    /// Call before the application is created.
    static void prepareApplication();

    GlSurface(bool triesInterop, QWidget* parent);
    ~GlSurface() override;

    QWidget& widget() override { return *this; }
    void present(const Exhibit& exhibit) override;
    DisplayPath path() const override { return path_; }

signals:
    void pathChanged();
    /// This surface cannot draw the picture.
    void failed(const QString& cause);

private:
    class Resources;

    void initializeGL() override;
    void paintGL() override;
    void paintOverlays(QSize pixels);
    void releaseResources();

    bool triesInterop_;
    DisplayPath path_ = DisplayPath::Upload;
    Exhibit exhibit_;
    std::unique_ptr<Resources> resources_;
};

} // namespace hololoupe
