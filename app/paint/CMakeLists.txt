find_package(Qt6 REQUIRED COMPONENTS Svg)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hololoupe_paint STATIC ${sources})
target_link_libraries(hololoupe_paint PUBLIC hololoupe_export Qt6::Gui PRIVATE Qt6::Svg)
