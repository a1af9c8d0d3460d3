hololoupe_add_tests(test_engine
    SUITES cache conveyor cost measure worker
)
