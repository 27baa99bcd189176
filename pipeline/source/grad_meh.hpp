#pragma once

#include "core/shots/screenshot_folder.hpp"
#include "world/map_table.hpp"

namespace tilewright {

/// The world in the meta.json of a grad_meh export, if these pictures are its sat/<col>/<row>. Throws
/// InputError.
std::optional<WorldMap> map_of_grad_meh(const ScreenshotFolder& files, Reporter& reporter);

}  // namespace tilewright
