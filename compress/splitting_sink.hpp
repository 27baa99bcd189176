#pragma once

#include "core/tiles/pyramid.hpp"
#include "core/tiles/tile_flow.hpp"
#include "core/tiles/tile_split.hpp"

namespace tilewright {

/// Receives masters, and hands the site's tiles in them to another sink. A master that is not split passes
/// through as it is.
class SplittingSink : public TileSink {
 public:
  /// `pyramid` and `wanted` are in the numbers of the site's tiles. LOD 0 tiles outside `wanted` are dropped.
  SplittingSink(TileSplit split, const Pyramid& pyramid, const TileRange& wanted, TileSink& next)
      : split_(split), pyramid_(pyramid), wanted_(wanted), next_(next) {}

  /// The pyramid of masters that holds every tile of the site's pyramid.
  [[nodiscard]] Pyramid masters() const;

  void accept(const Tile& master) override;

 private:
  /// Hands on the tile whose north-west corner lies so many half tiles from that of the master.
  void hand_on(const Tile& master, TileId id, int halves_east, int halves_south);

  TileSplit split_;
  Pyramid pyramid_;
  TileRange wanted_;
  TileSink& next_;
};

}  // namespace tilewright
