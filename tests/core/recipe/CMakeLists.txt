hololoupe_add_tests(test_files
    SUITES depths frame_names length look outline recipe roi
)
