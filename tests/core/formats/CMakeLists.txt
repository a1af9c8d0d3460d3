hololoupe_add_tests(test_files
    SUITES atomic_file camera_reader damage export folder npy_reader open_source picture_reader table tiff_reader
        video_reader writer
    SOURCES parsers.cpp tiff_fixture.cpp
)

# Built by the fuzz preset.
add_executable(fuzz_parser EXCLUDE_FROM_ALL fuzz_parser.cpp parsers.cpp tiff_fixture.cpp)
target_link_libraries(fuzz_parser PRIVATE hololoupe_jobs hololoupe_test_support)
target_link_options(fuzz_parser PRIVATE -fsanitize=fuzzer)
