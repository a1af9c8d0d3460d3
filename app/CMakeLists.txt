# Widgets and options wait for people and for the engine. Optimising them further only takes time to build.
string(REPLACE "-O2" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

if(HOLOLOUPE_PROGRAMS)
    add_subdirectory(options)
    add_subdirectory(paint)
    add_subdirectory(cli)
    add_subdirectory(samples)
    add_subdirectory(gui)
endif()
if(HOLOLOUPE_PYTHON)
    add_subdirectory(python)
endif()
