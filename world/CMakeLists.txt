tilewright_library(world
  SOURCES map_table.cpp
  PUBLIC tilewright::core)
tilewright_embed(tilewright_world built_in_maps "${CMAKE_CURRENT_SOURCE_DIR}/maps.json")
