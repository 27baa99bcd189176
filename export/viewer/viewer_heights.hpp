#pragma once

#include <string>

#include "world/terrain/heights.hpp"

namespace tilewright {

/// A script that gives the page the heights, to a decimetre. web/heights.js unpacks them.
std::string heights_script(const Heights& heights);

}  // namespace tilewright
