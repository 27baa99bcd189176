#pragma once

#include <string>

#include "topo/sheet.hpp"

namespace tilewright {

/// The `legend` of the layer's manifest, as JSON: for each level, the kinds that it draws and their look.
std::string legend_of(const Sheet& sheet);

}  // namespace tilewright
