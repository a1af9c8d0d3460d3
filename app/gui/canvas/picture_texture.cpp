#include "app/gui/canvas/picture_texture.h"

#include "core/base/error.h"

namespace hololoupe {

PictureTexture::PictureTexture(bool triesInterop) : triesInterop_(triesInterop) {
    initializeOpenGLFunctions();
    glGenTextures(1, &name_);
    bind();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

PictureTexture::~PictureTexture() {
    link_.reset();
    glDeleteTextures(1, &name_);
}

void PictureTexture::bind() {
    glBindTexture(GL_TEXTURE_2D, name_);
}

void PictureTexture::load(const std::shared_ptr<const Picture>& picture) {
    if (picture == loaded_)
        return;
    bind();
    if (!loaded_ || loaded_->size() != picture->size() || &loaded_->device() != &picture->device())
        allocateFor(*picture);
    if (!copyOnDevice(*picture))
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, picture->size().width, picture->size().height, GL_RED,
                        GL_FLOAT, picture->hostValues().data());
    loaded_ = picture;
}

void PictureTexture::allocateFor(const Picture& picture) {
    link_.reset(); // A texture must not be resized while a device has it registered.
    loaded_.reset();
    glGetError();
    const Size size = picture.size();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, size.width, size.height, 0, GL_RED, GL_FLOAT, nullptr);
    if (const GLenum problem = glGetError(); problem != GL_NO_ERROR)
        throw Error("OpenGL cannot hold {} x {} pixels (error {:#x})", size.width, size.height, problem);
    if (triesInterop_)
        link_ = picture.device().linkTexture(name_);
}

bool PictureTexture::copyOnDevice(const Picture& picture) {
    try {
        if (link_)
            link_->copyFrom(*picture.buffer(), picture.size());
    } catch (const DeviceError& error) {
        qWarning("Pictures will be uploaded from now on: %s", error.what());
        link_.reset();
    }
    return isLinked();
}

} // namespace hololoupe
