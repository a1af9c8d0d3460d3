// A step of the build: `hololoupe_make_samples FOLDER` writes the holograms that the window first shows.
#include "app/samples/cells.h"
#include "app/samples/pond.h"
#include "core/document/recipe_file.h"
#include "core/engine/backends.h"

#include "core/base/bitmap.h"
#include "core/formats/writers.h"
#include <iostream>

namespace hololoupe {
namespace {

void writeSample(Size size, std::span<const float> intensity, const Recipe& recipe) {
    constexpr double level = 115; // The brightest fringes still fit in 8 bits.
    constexpr double noise = 1;
    const Image counts = recordWithCamera(size, intensity, level, noise, 1);
    Bitmap picture(size, Bitmap::Kind::Grey8);
    std::ranges::copy(counts.as<std::uint8_t>(), picture.bytes.begin());
    const auto writer = createPngWriter(recipe.input, {});
    writer->append(picture);
    writer->complete().commit();
    saveRecipe(recipe, std::filesystem::path(recipe.input).replace_extension(recipeExtension));
}

void writeSamples(const std::filesystem::path& folder) {
    Engine engine(openDevice(Backend::Cpu));
    writeSample(pond::size, simulateIntensity(engine, pond::size, pond::optics, Pad::Auto, pond::objects()),
                {.input = folder / "inline.png",
                 .optics = pond::optics,
                 .z = pond::starDepth,
                 .depthRange = DepthRange{0, 7e-3}});
    writeSample(cells::size, cells::intensity(),
                {.input = folder / "off-axis.png",
                 .optics = cells::optics,
                 .mode = Mode::OffAxis,
                 .flattening = {.order = 2}});
}

} // namespace
} // namespace hololoupe

int main(int argc, char** argv) {
    using namespace hololoupe;
    try {
        if (argc != 2)
            throw Error("give the folder to write into");
        std::filesystem::create_directories(argv[1]);
        writeSamples(argv[1]);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "The samples cannot be made: " << error.what() << '\n';
        return 1;
    }
}
