hololoupe_add_tests(test_files
    SUITES detection_table holotracker_settings linking motility
)
