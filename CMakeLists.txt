cmake_minimum_required(VERSION 3.22)
project(HoloLoupe VERSION 0.2.0 DESCRIPTION "A viewer and editor for digital holograms" LANGUAGES CXX)

option(HOLOLOUPE_PROGRAMS "Build the window and the command line, which need Qt" ON)
option(HOLOLOUPE_PYTHON "Build the Python module, which needs nanobind" OFF)
option(HOLOLOUPE_CUDA "Build the CUDA back end when nvcc is found" ON)
option(HOLOLOUPE_OPENCL "Build the OpenCL back end when its headers are found" ON)
option(HOLOLOUPE_TESTS "Build the tests, with the programs" ON)
option(HOLOLOUPE_WERROR "Treat compiler warnings as errors" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/resources/cmake")
include(ProjectSettings)

add_subdirectory(kernels)
add_subdirectory(core)
add_subdirectory(app)

if(HOLOLOUPE_PROGRAMS)
    add_subdirectory(resources/package)
    if(HOLOLOUPE_TESTS)
        enable_testing()
        add_subdirectory(tests)
    endif()
endif()
