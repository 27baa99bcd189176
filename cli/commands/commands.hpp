#pragma once

#include "cli/command.hpp"

// One function for each command, in a file of the same name. A family has a folder, so `export site` is in
// export/site.cpp. A file has the command's arguments, the function that runs it, and last its description.
// To add a command, write such a file and list it here twice.
namespace tilewright {

Command init_command();
Command build_command();
Command topo_command();
Command calibrate_command();
Command crop_command();
Command lod_command();
Command compress_command();
Command layers_command();
Command restore_command();
Command export_site_command();
Command export_index_command();
Command export_points_command();
Command export_features_command();
Command export_boundary_command();
Command export_pmtiles_command();
Command export_mbtiles_command();
Command export_tilejson_command();
Command export_mosaic_command();
Command export_heights_command();
Command check_seams_command();
Command check_site_command();
Command check_points_command();
Command check_track_command();
Command query_nearest_command();
Command query_within_command();
Command query_offset_command();
Command query_place_command();
Command serve_command();
Command maps_command();
Command completion_command();
Command capture_plan_command();
Command capture_status_command();
Command capture_addon_command();
Command capture_simulate_command();

/// All commands, in the order in which the help lists them.
inline std::vector<Command> all_commands() {
  return {init_command(),
          build_command(),
          topo_command(),
          calibrate_command(),
          crop_command(),
          lod_command(),
          compress_command(),
          layers_command(),
          restore_command(),
          export_site_command(),
          export_index_command(),
          export_points_command(),
          export_features_command(),
          export_boundary_command(),
          export_pmtiles_command(),
          export_mbtiles_command(),
          export_tilejson_command(),
          export_mosaic_command(),
          export_heights_command(),
          check_seams_command(),
          check_site_command(),
          check_points_command(),
          check_track_command(),
          query_nearest_command(),
          query_within_command(),
          query_offset_command(),
          query_place_command(),
          serve_command(),
          maps_command(),
          completion_command(),
          capture_plan_command(),
          capture_status_command(),
          capture_addon_command(),
          capture_simulate_command()};
}

}  // namespace tilewright
