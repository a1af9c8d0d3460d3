add_library(hololoupe_paint STATIC legend.cpp qt_painter.cpp tile.cpp)
target_link_libraries(hololoupe_paint PUBLIC hololoupe_export Qt6::Gui)
