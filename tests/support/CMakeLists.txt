add_library(hololoupe_test_support STATIC
    suite.cpp
    test_files.cpp
)
target_link_libraries(hololoupe_test_support PUBLIC hololoupe_recipe Qt6::Test)
target_compile_definitions(hololoupe_test_support PRIVATE HOLOLOUPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(hololoupe_engine_support STATIC
    backend_suite.cpp
    reference_fourier.cpp
    reference_optics.cpp
    scenes.cpp
)
set_target_properties(hololoupe_engine_support PROPERTIES AUTOMOC ON)
target_link_libraries(hololoupe_engine_support PUBLIC hololoupe_engine hololoupe_test_support)
add_dependencies(hololoupe_engine_support hololoupe_backends)
