#include "core/site/tile_layout.hpp"

#include <fmt/core.h>

#include "core/text/text.hpp"

namespace tilewright {

std::string_view name_of(Layout layout) { return layout == Layout::xyz ? "xyz" : "enfusion"; }

TileLayout TileLayout::enfusion(int levels) { return TileLayout({levels, std::nullopt}); }

TileLayout TileLayout::xyz(const TileRange& base, const TileRange& tiles) {
  const TileLayout default_layout(Pyramid::capped_over(base));
  const bool numbers_all = tiles.count() == 0 || (default_layout.can_number({0, tiles.south_west}) &&
                                                  default_layout.can_number({0, tiles.north_east}));
  return numbers_all ? default_layout : TileLayout(Pyramid::capped_over(base.joined(tiles)));
}

std::vector<std::string> TileLayout::folders() { return {"LODS", "tiles"}; }

bool TileLayout::can_number(TileId tile) const {
  return kind() == Layout::enfusion || pyramid_.under_cap(tile.lod).contains(tile.index);
}

TileAddress TileLayout::address_of(TileId tile) const {
  if (kind() == Layout::enfusion) return {tile.lod, tile.index.x, tile.index.z};
  const TileRange level = pyramid_.under_cap(tile.lod);
  return {pyramid_.levels - tile.lod, tile.index.x - level.south_west.x, level.north_east.z - tile.index.z};
}

std::string TileLayout::path_of(TileId tile, std::string_view extension) const {
  return tile_path(kind(), address_of(tile), extension);
}

std::string tile_path(Layout layout, TileAddress address, std::string_view extension) {
  const auto [level, column, row] = address;
  if (layout == Layout::enfusion) return fmt::format("LODS/{}/{}/{}/tile.{}", level, column, row, extension);
  return fmt::format("tiles/{}/{}/{}.{}", level, column, row, extension);
}

std::optional<TileAddress> address_in_path(Layout layout, std::string_view path, std::string_view extension) {
  const std::vector<std::string_view> parts = split(path.substr(0, path.rfind('.')), '/');
  if (parts.size() < 4) return std::nullopt;
  const auto number = [&](std::size_t part) {
    return static_cast<int>(parse_integer(parts[part]).value_or(0));
  };
  const TileAddress address{number(1), number(2), number(3)};
  return tile_path(layout, address, extension) == path ? std::optional(address) : std::nullopt;
}

WorldRect TileLayout::ground_of(TileId tile, const TileGrid& grid) const {
  if (pyramid_.cap && tile == pyramid_.cap_id()) return grid.ground_of(pyramid_.under_cap(0));
  return TileGrid{grid.step * (1 << tile.lod), grid.origin}.ground_of({tile.index, tile.index});
}

std::optional<WorldPoint> TileLayout::xyz_origin(const TileGrid& grid) const {
  if (kind() == Layout::enfusion) return std::nullopt;
  const WorldRect ground = grid.ground_of(pyramid_.under_cap(0));
  return WorldPoint{ground.west, ground.north};
}

}  // namespace tilewright
