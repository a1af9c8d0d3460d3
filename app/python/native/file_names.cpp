#include "app/python/native/bindings.h"
#include "core/model/folder_migration.h"

namespace hololoupe::python {

void bindFileNames(nb::module_& module) {
    nb::class_<FolderFrames>(module, "FolderFrames")
        .def_ro("frames", &FolderFrames::frames)
        .def_ro("sequences", &FolderFrames::sequences)
        .def("warnings", &FolderFrames::warnings);
    nb::class_<FrameNumbers>(module, "FrameNumbers")
        .def(nb::init<const std::vector<std::filesystem::path>&>())
        .def("number_of", &FrameNumbers::numberOf)
        .def("warnings", &FrameNumbers::warnings);
    module.def("frames_among", recordedFramesAmong);
    module.def("in_intended_order", inIntendedOrder);
    module.def("migrate_folder", migrateFolder);
}

} // namespace hololoupe::python
