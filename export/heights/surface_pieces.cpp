#include "export/heights/surface_pieces.hpp"

#include <fmt/core.h>

#include <set>

#include "core/io/file_reader.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "export/heights/packed_heights.hpp"

namespace tilewright {
namespace {

constexpr int levels_in_surface_piece = 3;
constexpr int tiles_a_piece = 1 << levels_in_surface_piece;
/// A tile's last row and column of nodes are its neighbours' first, and are left out.
constexpr int cells_a_tile = TileSurface::nodes - 1;
/// Finer steps would only store the matcher's noise.
constexpr double surface_levels_a_metre = 8;

std::string surface_piece(const Surfaces& surfaces, const JoinedSurfaces& joined, TileIndex piece) {
  const TileIndex north_west{piece.x * tiles_a_piece, (piece.z + 1) * tiles_a_piece - 1};
  const WorldRect corner = surfaces.grid.ground_of({north_west, north_west});
  constexpr int side = tiles_a_piece * cells_a_tile;
  const Metres cell = surfaces.grid.step / cells_a_tile;
  const PackedGrid grid{side, side, {corner.west, corner.north}, cell, cell, surface_levels_a_metre};
  return piece_script(packed_heights(grid, [&](int row, std::span<double> metres) {
    for (int east = 0; east < tiles_a_piece; ++east) {
      joined.fill_below_camera(north_west.moved(east, -(row / cells_a_tile)), row % cells_a_tile,
                               metres.subspan(std::size_t{cells_a_tile} * east, cells_a_tile));
    }
  }));
}

/// A sample for each tile, at its middle. `first_tile` gives the numbers of the north-west one.
std::string cameras_index(const Surfaces& surfaces, const JoinedSurfaces& joined, const TileRange& tiles) {
  const WorldRect ground = surfaces.grid.ground_of(tiles);
  const Metres step = surfaces.grid.step;
  const PackedGrid grid{
      tiles.columns(),       tiles.rows(), {ground.west + step / 2.0, ground.north - step / 2.0}, step, step,
      surface_levels_a_metre};
  const TileIndex first{tiles.south_west.x, tiles.north_east.z};
  const std::string cameras = packed_heights(grid, [&](int row, std::span<double> metres) {
    int column = 0;
    for (double& height : metres) height = joined.camera_height(first.moved(column++, -row)).value_or(NAN);
  });
  return piece_script(fmt::format(R"("first_tile": [{}, {}], "tiles_a_piece": {}, "cells_a_tile": {}, {})",
                                  first.x, first.z, tiles_a_piece, cells_a_tile, cameras));
}

}  // namespace

std::vector<std::string> put_surface_pieces(SiteFiles& site, const Surfaces& surfaces, const Run& run) {
  const JoinedSurfaces joined(surfaces, Metres{});
  std::vector<TileIndex> tiles;
  std::set<TileIndex> distinct_pieces;
  for (const auto& [tile, surface] : surfaces.tiles) {
    if (!joined.camera_height(tile)) continue;
    tiles.push_back(tile);
    distinct_pieces.insert(tile.ancestor(levels_in_surface_piece));
  }
  if (tiles.empty()) return {};

  const std::vector<TileIndex> pieces(distinct_pieces.begin(), distinct_pieces.end());
  std::vector<std::string> names(pieces.size());
  parallel_for(pieces.size(), run.jobs, [&](std::size_t i) {
    names[i] = fmt::format("{}/{}_{}.js", surface_folder, pieces[i].x, pieces[i].z);
    site.put(names[i], bytes_of(surface_piece(surfaces, joined, pieces[i])));
  });
  names.emplace_back(surface_index);
  site.put(names.back(), bytes_of(cameras_index(surfaces, joined, TileRange::around(tiles))));
  return names;
}

void copy_surface_pieces(const SiteFiles& from, SiteFiles& to) {
  const std::vector<std::string> folder{std::string(surface_folder)};
  for (const std::string& name : from.listed(folder))
    to.put(name, read_file(from.folder() / name, limits::data_file_bytes));
  for (const std::string& name : to.leftovers(folder)) to.remove(name);
}

}  // namespace tilewright
