#include "crop/ortho/inverse_depths.hpp"

#include <algorithm>

namespace tilewright {

InverseDepths::InverseDepths(const TileSurface& surface) {
  const auto inside = [](int node) { return std::clamp(node - border, 0, TileSurface::nodes - 1); };
  for (int row = 0; row < nodes; ++row) {
    for (int column = 0; column < nodes; ++column) {
      inverse_depths(row, column) = static_cast<float>(surface.scale(inside(column), inside(row)));
      is_measured(row, column) = surface.is_measured(inside(column), inside(row)) ? 255 : 0;
    }
  }
}

TileSurface InverseDepths::surface() const {
  TileSurface inside;
  for (int row = border; row < nodes - border; ++row) {
    for (int column = border; column < nodes - border; ++column)
      inside.add(inverse_depths(row, column), is_measured(row, column) != 0);
  }
  return inside;
}

}  // namespace tilewright
