find_package(CLI11 2.1 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hololoupe_options STATIC ${sources})
target_link_libraries(hololoupe_options PUBLIC hololoupe_jobs PRIVATE CLI11::CLI11)

# CLI11 reads a few words once, and takes far longer to optimise than it could ever save.
hololoupe_compile_with(-O0 syntax.cpp)
