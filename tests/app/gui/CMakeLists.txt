# Each test gets an X server of its own, since windows would take the keyboard from each other.
set(xvfb "${PROJECT_SOURCE_DIR}/tests/support/with-display")
if(WIN32) # All programs of one Wine share a display, so the tests are run one after the other.
    set(xvfb env)
endif()

hololoupe_add_tests(test_gui
    SUITES clean_tool comforts display film_window focus_tools habits live_window long_day manual_pictures measure_tools
        mishaps objects_window particles_window phase_window reading_window regions_window spheres_window trust_window whole_day
        window
    SOURCES driver.cpp
    LAUNCHER ${xvfb}
)

set_property(TEST long_day APPEND PROPERTY LABELS long_day)
if(CMAKE_CXX_FLAGS MATCHES sanitize=thread) # The name is that of Qt 6.4.
    set(invoke _ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv)
    add_library(queue_for_sanitizer OBJECT queue_for_sanitizer.cpp)
    target_compile_definitions(queue_for_sanitizer PRIVATE HOLOLOUPE_INVOKE="${invoke}")
    target_link_libraries(queue_for_sanitizer PUBLIC Qt6::Core -Wl,--wrap=${invoke})
    target_link_libraries(test_gui PRIVATE queue_for_sanitizer)
endif()

# The namespace is made inside the X server's script, since a server tells by the network which displays are taken.
if(WIN32) # Wine's server opens the sockets, so all tests run in one namespace with it.
    hololoupe_add_tests(test_gui SUITES aravis_window)
else()
    hololoupe_add_tests(test_gui SUITES aravis_window LAUNCHER ${xvfb} "${PROJECT_SOURCE_DIR}/tests/support/offline")
endif()
if(TARGET camera-aravis)
    target_sources(test_gui PRIVATE fake_gige_camera.cpp)
    set_source_files_properties(fake_gige_camera.cpp TARGET_DIRECTORY test_gui PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(test_gui PRIVATE PkgConfig::ARAVIS)
    target_compile_definitions(test_gui PRIVATE HOLOLOUPE_ARAVIS)
    # Nothing else would take the fake camera's description out of a static Aravis.
    target_link_options(test_gui PRIVATE $<$<BOOL:${MINGW}>:-Wl,--undefined=arvresources_get_resource>)
endif()

foreach(ratio 1.5 2)
    add_test(NAME display_at_ratio_${ratio} COMMAND ${xvfb} $<$<BOOL:${WIN32}>:WINE>QT_SCALE_FACTOR=${ratio}
        ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:test_gui> display)
endforeach()
if(NOT WIN32)
    add_test(NAME display_without_opengl COMMAND ${xvfb} QT_XCB_GL_INTEGRATION=none $<TARGET_FILE:test_gui> display)
endif()
