# Each test gets an X server of its own, since windows would take the keyboard from each other.
# It is looked for when the tests run, so that a machine without it can still build the programs.
set(xvfb xvfb-run --auto-servernum "--server-args=-screen 0 2560x1600x24" env -u WAYLAND_DISPLAY QT_QPA_PLATFORM=xcb)

hololoupe_add_tests(test_gui
    SUITES clean_tool comforts display film_window focus_tools habits long_day measure_tools mishaps
        objects_window particles_window phase_window reading_window regions_window trust_window whole_day window
    SOURCES driver.cpp
    LAUNCHER ${xvfb}
)

foreach(ratio 1.5 2)
    add_test(NAME display_at_ratio_${ratio} COMMAND ${xvfb} QT_SCALE_FACTOR=${ratio} $<TARGET_FILE:test_gui> display)
endforeach()
add_test(NAME display_without_opengl COMMAND ${xvfb} QT_XCB_GL_INTEGRATION=none $<TARGET_FILE:test_gui> display)
