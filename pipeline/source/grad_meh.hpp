#pragma once

#include "core/shots/screenshot_folder.hpp"
#include "world/map_table.hpp"

namespace tilewright {

/// Reads the map from the meta.json of a grad_meh export, if these pictures are its sat/<col>/<row>. Throws
/// InputError if that file is damaged.
std::optional<WorldMap> map_of_grad_meh(const ScreenshotFolder& files, Reporter& reporter);

}  // namespace tilewright
