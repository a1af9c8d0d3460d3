hololoupe_add_tests(test_files
    SUITES cli_commands cli_devices cli_focus cli_keeping cli_mishaps cli_optics cli_particles cli_phase
        cli_recognition cli_refusals cli_render window_arguments
    SOURCES sandbox.cpp
)
