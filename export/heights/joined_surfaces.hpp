#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/disjoint_sets.hpp"
#include "core/tiles/tile_grid.hpp"
#include "core/tiles/tile_surface.hpp"

namespace tilewright {

struct Surfaces {
  std::map<TileIndex, TileSurface> tiles;
  TileGrid grid;
  Metres altitude;  ///< The depth at a scale of 1.
};

/// Each tile knows only depths below its own camera. Where two tiles meet they show the same ground, which
/// gives the difference between their cameras' heights.
class JoinedSurfaces {
 public:
  /// The lowest ground of each connected piece is put at `lowest`. `surfaces` must outlive it.
  JoinedSurfaces(const Surfaces& surfaces, Metres lowest);

  [[nodiscard]] std::size_t pieces() const { return piece_count_; }

  /// `across` and `down` are from 0 to under 1 in the tile.
  [[nodiscard]] std::optional<double> height_at(TileIndex tile, double across, double down) const;

 private:
  struct Placed {
    const TileSurface* surface = nullptr;
    int number = 0;
    double camera = 0;  ///< Its height.
  };

  [[nodiscard]] double depth(const TileSurface& surface, int column, int row) const;
  [[nodiscard]] std::vector<double> measured_depths(const TileSurface& surface) const;
  [[nodiscard]] std::vector<double> rises(const TileSurface& own, const TileSurface& other,
                                          bool to_east) const;

  void solve_cameras(DisjointSets& pieces);
  void settle_pieces(DisjointSets& pieces, double lowest);

  double altitude_;
  std::map<TileIndex, Placed> tiles_;

  std::size_t piece_count_ = 0;
};

}  // namespace tilewright
