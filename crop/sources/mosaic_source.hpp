#pragma once

#include "core/tiles/tile_flow.hpp"
#include "crop/sources/mosaic.hpp"

namespace tilewright {

/// LOD 0 tiles whose grid is not that of the pictures, so that each may show parts of several.
class MosaicSource : public VersionedSource {
 public:
  /// `is_unchecked` says that the settings have no check because of --keep-suspect.
  MosaicSource(GridPictures pictures, Mosaic::Settings settings, bool is_unchecked = false)
      : mosaic_(std::move(pictures), std::move(settings)), is_unchecked_(is_unchecked) {}

  [[nodiscard]] TileGrid grid() const override { return mosaic_.settings().cut.grid; }
  [[nodiscard]] int version() const override;
  [[nodiscard]] Digest recipe_at(int version) const override;
  [[nodiscard]] std::vector<OfferedTile> tiles() const override;
  [[nodiscard]] std::string file_of(TileIndex tile) const override;
  [[nodiscard]] TileRange cells_under(TileIndex tile) const override { return mosaic_.cells_under(tile); }
  [[nodiscard]] std::vector<InputError> faults() const override { return mosaic_.faults(); }
  void expect(TileIndex tile) const override;
  OpenedTile open(TileIndex tile) override { return opened(tile, Mosaic::OnDamage::fail); }
  std::optional<OpenedTile> open_stand_in(TileIndex tile) override;

 private:
  OpenedTile opened(TileIndex tile, Mosaic::OnDamage on_damage);

  Mosaic mosaic_;
  bool is_unchecked_;
};

}  // namespace tilewright
