#pragma once

#include <string>

#include "world/heights.hpp"

namespace tilewright {

/// Everon's 6,401 vertices become every fifth, 10 m apart. A phone unpacks so many without a pause.
constexpr int most_viewer_heights_a_side = 1281;

/// A script that gives the page the heights, to a decimetre. viewer/heights.js unpacks them.
std::string heights_script(const Heights& heights);

}  // namespace tilewright
