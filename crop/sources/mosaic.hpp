#pragma once

#include <list>
#include <mutex>

#include "core/tiles/tile_grid.hpp"
#include "crop/balance/balance.hpp"
#include "crop/grid/grid_pictures.hpp"
#include "crop/grid/picture_grid.hpp"

namespace tilewright {

class FrameCheck;

/// How a grid of tiles lies over a grid of pictures. Tile (0, 0) starts at the south-west corner of cell
/// (0, 0), inside any padding.
struct MosaicCut {
  PerAxis<Pixels> span;  ///< The pictures' pixels that one tile covers.
  TileGrid grid;
};

/// Tiles keep the pictures' own resolution unless both a size and a step are given. Throws Error past the
/// limits.
MosaicCut cut_for(const GridShape& shape, const PictureGrid& place, std::optional<int> tile_size,
                  std::optional<Metres> tile_step);

/// Draws tiles across the cells of a grid of pictures. Each picture supplies its own cell, and its pixels are
/// copied untouched wherever the pitch is whole and the scale is kept. Any thread may call it.
class Mosaic {
 public:
  struct Settings {
    PixelSize frame;
    GridShape shape;
    MosaicCut cut;
    Alpha alpha = Alpha::ignore;
    FrameCheck* check = nullptr;  ///< Null to take whatever decodes.
    std::optional<Balance> balance;
  };

  enum class OnDamage { fail, leave_hole };

  Mosaic(GridPictures pictures, Settings settings)
      : pictures_(std::move(pictures)), settings_(std::move(settings)) {}

  [[nodiscard]] const GridPictures& pictures() const { return pictures_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }

  /// The tiles that show some of a cell.
  [[nodiscard]] TileRange tiles_over(TileIndex cell) const;
  /// The cells that shape a tile, those within reach of resampling too.
  [[nodiscard]] TileRange cells_under(TileIndex tile) const;

  /// These stand for the content of those cells' pictures, and for their light.
  Digest content_under(TileIndex tile);
  [[nodiscard]] Digest exposure_under(TileIndex tile) const;

  /// Ground without a picture is transparent. Throws InputError.
  Image draw(TileIndex tile, OnDamage on_damage);

  /// A cell with this much more on each side, which its picture must have, as RGBA. Throws InputError.
  [[nodiscard]] Image with_margin(TileIndex cell, PixelSize margin) const;

  /// The damaged pictures that drawing has met.
  [[nodiscard]] std::vector<InputError> faults() const;

 private:
  struct Area;
  struct View;
  struct Slot;

  [[nodiscard]] Area area_of_cell(TileIndex cell) const;
  [[nodiscard]] Area area_of_tile(TileIndex tile) const;
  [[nodiscard]] bool has_whole_pitch() const;
  [[nodiscard]] bool copies_pixels() const;
  [[nodiscard]] int reach() const;
  [[nodiscard]] PixelRect place_in_tile(TileIndex cell, TileIndex tile) const;
  [[nodiscard]] PixelRect place_in_frame(TileIndex cell, const PictureFile& file) const;
  [[nodiscard]] View decode(TileIndex cell, int margin) const;
  void correct_exposure(TileIndex cell, View& view) const;
  std::shared_ptr<const View> view_of(TileIndex cell);
  std::map<TileIndex, std::shared_ptr<const View>> views_under(TileIndex tile, OnDamage on_damage);
  [[nodiscard]] Image joined_and_resampled(
      TileIndex tile, const std::map<TileIndex, std::shared_ptr<const View>>& views) const;

  GridPictures pictures_;
  Settings settings_;
  mutable std::mutex mutex_;
  std::map<TileIndex, Digest> digests_;
  std::map<TileIndex, InputError> faults_;
  std::list<std::shared_ptr<Slot>> slots_;  ///< The last used first.
};

}  // namespace tilewright
