#pragma once

#include <atomic>

#include "core/tiles/tile_flow.hpp"

namespace tilewright {

/// Notices a source that comes out wholly transparent or nearly black. It stops looking at the first tile
/// that is neither.
class BlankSourceCheck : public TileSink {
 public:
  void accept(const Tile& tile) override;

  /// After a walk over all of LOD 0, says what is wrong and how to mend it, unless some tile shows anything.
  [[nodiscard]] std::optional<std::string> fault() const;

 private:
  std::atomic<bool> has_tile_ = false;
  std::atomic<bool> has_opaque_ = false;
  std::atomic<bool> has_light_ = false;
};

}  // namespace tilewright
