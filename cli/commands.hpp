#pragma once

#include "cli/command.hpp"

namespace tilewright {

Command build_command();
Command calibrate_command();
Command crop_command();
Command lod_command();
Command compress_command();
Command export_site_command();
Command maps_command();
Command capture_simulate_command();

/// In the order of --help.
inline std::vector<Command> all_commands() {
  return {build_command(),    calibrate_command(),   crop_command(), lod_command(),
          compress_command(), export_site_command(), maps_command(), capture_simulate_command()};
}

}  // namespace tilewright
