add_executable(tilewright
  build.cpp calibrate.cpp capture_simulate.cpp check_points.cpp check_track.cpp command_line.cpp compress.cpp
  config.cpp config_file.cpp console.cpp crop.cpp export_boundary.cpp export_points.cpp export_site.cpp lod.cpp
  main.cpp maps.cpp point_report.cpp query_nearest.cpp query_offset.cpp query_place.cpp query_within.cpp
  tile_options.cpp tile_report.cpp values.cpp world_options.cpp
  $<$<PLATFORM_ID:Windows>:utf8.manifest>)
target_link_libraries(tilewright PRIVATE tilewright::capture tilewright::pipeline CLI11::CLI11 tomlplusplus::tomlplusplus)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS TILEWRIGHT_VERSION="${PROJECT_VERSION}")
set_target_properties(tilewright PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

install(TARGETS tilewright)
