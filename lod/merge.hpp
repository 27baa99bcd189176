#pragma once

#include <array>

#include "core/image/image.hpp"

namespace tilewright {

/// A square tile that waits for its siblings. It is halved at once, which spares memory, unless its size is
/// odd: then a parent's pixel straddles two children.
struct MergePiece {
  explicit MergePiece(Image child);

  bool is_halved;
  Image image;
};

/// A parent's children in reading order from the north-west. Null where nothing was captured.
using Pieces = std::array<const MergePiece*, 4>;

/// The rounded, alpha-weighted 2x2 mean of the children laid side by side. There must be at least one.
Image merge_pieces(const Pieces& pieces);

}  // namespace tilewright
