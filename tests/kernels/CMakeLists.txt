hololoupe_add_tests(test_engine
    SUITES contract device driver_advice fourier mask normalise padding propagation remove stroke view volume whole_frame
    SOURCES emulated_gpu.cpp
)
target_link_libraries(test_engine PRIVATE hololoupe_gpu)
