#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/units.hpp"

namespace tilewright {

struct XyzLine {
  WorldPoint position;
  float height = 0;  ///< NaN for no data.
  std::uint32_t line = 0;
};

/// Reads each line's point. It skips comments, and titles before the first point. Throws FormatError.
std::vector<XyzLine> read_xyz_lines(std::string_view text);

}  // namespace tilewright
