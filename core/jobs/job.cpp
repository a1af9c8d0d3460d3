#include "core/jobs/job.h"

#include "core/export/record.h"

namespace hololoupe {

void requireTrueOptics(const Recipe& recipe) {
    if (!recipe.optics.known())
        throw Error("the wavelength and the pixel size are not known yet");
}

Origin originOf(const Subject& subject, std::string job, nlohmann::json options) {
    options["frames"] = framesText(subject.frames);
    return {std::move(job), subject.recipe, std::move(options)};
}

} // namespace hololoupe
