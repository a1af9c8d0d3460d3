file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(hololoupe_analysis STATIC ${sources})
target_link_libraries(hololoupe_analysis PUBLIC hololoupe_engine)

hololoupe_compile_with($<$<CONFIG:Release>:-O3> averages/mean.cpp saturation.cpp)
