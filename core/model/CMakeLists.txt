add_library(hololoupe_model STATIC
    channel.cpp
    colour_map.cpp
    depths.cpp
    folder_migration.cpp
    frame_names.cpp
    fringes.cpp
    image.cpp
    json_reader.cpp
    length.cpp
    look.cpp
    optics.cpp
    phase_settings.cpp
    pixels.cpp
    places.cpp
    presets.cpp
    recipe.cpp
    recipe_doubts.cpp
    recipe_json.cpp
    scale.cpp
)
target_link_libraries(hololoupe_model PUBLIC fmt::fmt nlohmann_json::nlohmann_json)
