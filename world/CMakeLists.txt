tilewright_library(world
  SOURCES
    countdown.cpp grid_reference.cpp ground.cpp heights.cpp map_table.cpp markers.cpp penalties.cpp
    placement.cpp play_area.cpp point.cpp point_record.cpp points_from_csv.cpp points_from_json.cpp proximity.cpp
    read_heights.cpp read_points.cpp read_zones.cpp strays.cpp track.cpp track_check.cpp
  UNBATCHED point_index.cpp zone_area.cpp
  PUBLIC tilewright::core
  PRIVATE nanoflann::nanoflann PkgConfig::geos)
tilewright_embed(tilewright_world built_in_maps "${CMAKE_CURRENT_SOURCE_DIR}/maps.json")
