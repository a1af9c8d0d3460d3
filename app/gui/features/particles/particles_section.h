#pragma once

#include "app/gui/features/particles/feature.h"
#include "app/gui/widgets/section.h"
#include "app/gui/widgets/value_edit.h"

class QCheckBox;
class QComboBox;

namespace hololoupe {

/// How particles are located and linked.
class ParticlesSection : public Section {
    Q_OBJECT

public:
    explicit ParticlesSection(const ParticlesContext& context);

private:
    void addThresholdFields();
    void addLinkFields();
    void changeLocate(const std::function<void(LocateSettings&)>& change);
    void changeLink(const std::function<void(LinkSettings&)>& change);
    void showSettings();

    const ParticlesContext& context_;
    QComboBox *method_, *measure_;
    QCheckBox* fixed_;
    ValueEdit *planes_, *window_, *sigmas_, *minVoxels_, *maxVoxels_;
    ValueEdit *search_, *depthSearch_, *memory_, *minLength_;
};

} // namespace hololoupe
