hololoupe_add_tests(test_engine
    SUITES carrier fill flatten geometry off_axis phase_shifting phase_sign real_phase twin unwrap
)
