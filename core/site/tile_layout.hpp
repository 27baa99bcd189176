#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/tiles/pyramid.hpp"
#include "core/tiles/tile_grid.hpp"

namespace tilewright {

enum class Layout { xyz, enfusion };

std::string_view name_of(Layout layout);

/// A tile's three numbers, in the order of its path.
struct TileAddress {
  int level = 0;
  int column = 0;
  int row = 0;

  friend auto operator<=>(const TileAddress&, const TileAddress&) = default;
};

std::string tile_path(Layout layout, TileAddress address, std::string_view extension);

/// The inverse of tile_path. Returns nullopt for a path that it would not give.
std::optional<TileAddress> address_in_path(Layout layout, std::string_view path, std::string_view extension);

/// How a site numbers and names its tiles.
class TileLayout {
 public:
  /// The layout LODS/<lod>/<x>/<z>/tile.<ext>, whose numbers are those of TileId.
  static TileLayout enfusion(int levels);
  /// The layout tiles/<zoom>/<x>/<y>.<ext>, counted from the north-west of the one tile that covers `base`.
  /// It grows to cover any of `tiles` that lie outside that tile, which may cost a further zoom.
  static TileLayout xyz(const TileRange& base, const TileRange& tiles);

  /// The top folders of every layout's tiles.
  static std::vector<std::string> folders();

  [[nodiscard]] Layout kind() const { return pyramid_.cap ? Layout::xyz : Layout::enfusion; }
  [[nodiscard]] const Pyramid& pyramid() const { return pyramid_; }
  [[nodiscard]] bool can_number(TileId tile) const;
  [[nodiscard]] TileAddress address_of(TileId tile) const;
  [[nodiscard]] std::string path_of(TileId tile, std::string_view extension) const;
  [[nodiscard]] WorldRect ground_of(TileId tile, const TileGrid& grid) const;
  /// The north-west corner of tile 0/0/0, or nullopt in the enfusion layout.
  [[nodiscard]] std::optional<WorldPoint> xyz_origin(const TileGrid& grid) const;

 private:
  explicit TileLayout(Pyramid pyramid) : pyramid_(pyramid) {}
  Pyramid pyramid_;
};

}  // namespace tilewright
