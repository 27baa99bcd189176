#pragma once

#include <mutex>

#include "crop/balance/balance.hpp"
#include "crop/decode_cache.hpp"
#include "crop/grid/grid_pictures.hpp"
#include "crop/sources/mosaic_cut.hpp"

namespace tilewright {

class FrameCheck;
struct DecodedCell;
struct MosaicLayout;

/// Draws tiles across the cells of a grid of pictures. Each picture supplies its own cell, and its pixels are
/// copied untouched wherever the pitch is whole and the scale is kept. Any thread may call it.
class Mosaic {
 public:
  struct Settings {
    PixelSize frame;
    GridShape shape;
    MosaicCut cut;
    Alpha alpha = Alpha::ignore;
    FrameCheck* check = nullptr;  ///< Null skips the checks.
    std::optional<Balance> balance;

    /// Whether the pictures meet without any overlap.
    [[nodiscard]] bool abuts() const {
      return shape.pitch == PerAxis<Pixels>{{1.0 * frame.width}, {1.0 * frame.height}};
    }
  };

  enum class OnDamage { fail, leave_hole };

  Mosaic(GridPictures pictures, Settings settings);

  [[nodiscard]] const GridPictures& pictures() const { return pictures_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }

  /// The tiles that show some of a cell.
  [[nodiscard]] TileRange tiles_over(TileIndex cell) const;
  /// The cells that affect a tile, including those within reach of resampling.
  [[nodiscard]] TileRange cells_under(TileIndex tile) const;

  /// Digests of the pictures under a tile, and of their exposure corrections.
  Digest content_under(TileIndex tile);
  [[nodiscard]] Digest exposure_under(TileIndex tile) const;

  /// Draws a tile. Ground without a picture is transparent. Throws InputError.
  Image draw(TileIndex tile, OnDamage on_damage);

  /// Draws a cell as RGBA with `margin` more on each side, for comparing seams. Throws InputError.
  [[nodiscard]] Image with_margin(TileIndex cell, PixelSize margin) const;

  /// Draws a cell whose picture overlaps no other. Its padding is transparent. Throws InputError.
  [[nodiscard]] Image cell_alone(TileIndex cell) const;

  /// The damaged pictures that drawing has met.
  [[nodiscard]] std::vector<InputError> faults() const;

 private:
  using DecodedCells = std::map<TileIndex, std::shared_ptr<const DecodedCell>>;

  [[nodiscard]] MosaicLayout layout() const;
  std::shared_ptr<const DecodedCell> load(TileIndex cell);
  DecodedCells load_under(TileIndex tile, OnDamage on_damage);
  [[nodiscard]] Image joined_and_resampled(TileIndex tile, const DecodedCells& loaded) const;

  GridPictures pictures_;
  Settings settings_;
  mutable std::mutex mutex_;
  std::map<TileIndex, Digest> digests_;
  std::map<TileIndex, InputError> faults_;
  DecodeCache<TileIndex, DecodedCell> decoded_;
};

}  // namespace tilewright
